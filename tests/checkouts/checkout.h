#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "support/api_text.h"
#include "support/test_repo.h"

namespace gitapi::test {

using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr const char* kModule = "api/golden/net.pbtxt";

// Four commits: `net.a` comes, then `net.b` (tag v1), then a change outside the API, then `net.c`.
class Checkout : public testing::Test {
 protected:
  Checkout();

  const Words history_ = {"function.added net.c", "function.added net.b", "function.added net.a",
                          "module.added net"};
  TestRepo source_;
};

// Writes kModule with these functions.
void write_module(const TempFolder& folder, const Words& functions);

// Runs a command with `--format json`, expects success, and gives "kind symbol" for each finding and
// "level file: message" for each diagnostic.
Words said(const RunOptions& options, Words arguments);
Words said(const TempFolder& folder, const Words& arguments);
Words said_in(const RunResult& result);

// Expects exit code 2, no output, and one line of error that holds all of `words`.
void expect_refusal(const RunResult& result, const Words& words);

// The bytes of each file under a folder, and an entry for each subfolder.
std::map<std::string, std::string> contents_of(const TempFolder& folder);

// Runs gitapi as someone whom file permissions bind: under root, as `nobody`, who is given the folder.
RunResult run_unprivileged(const TempFolder& folder, const Words& arguments);

}  // namespace gitapi::test
