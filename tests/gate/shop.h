#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/api_text.h"
#include "support/test_repo.h"

namespace gitapi::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

inline constexpr const char* kGolden = "api/v1/shop.pbtxt";
inline constexpr const char* kPrice = "price(item, currency=EUR)";
inline constexpr const char* kRefund = "refund(order)";

// A repository with `price` and `refund` on main, and the branch `topic` checked out.
class Shop : public TestRepo {
 public:
  explicit Shop(const std::string& policy = "") {
    if (!policy.empty()) write(".gitapi.toml", policy);
    export_only({kPrice, kRefund});
    branch("topic");
  }

  void write_exports(const std::vector<std::string>& members) {
    write(kGolden, module_golden("shop", members));
  }
  std::string export_only(const std::vector<std::string>& members) {
    write_exports(members);
    return commit("Change the API");
  }
  std::string remove_refund() { return export_only({kPrice}); }
};

// The variables of a GitHub Actions job, with `event` as its event file.
inline Environment actions_job(const TempFolder& folder, const std::string& event) {
  folder.write("event.json", event);
  return {{"GITHUB_ACTIONS", "true"},
          {"GITHUB_EVENT_PATH", folder.path("event.json")},
          {"GITHUB_REPOSITORY", "acme/shop"},
          {"GITHUB_SERVER_URL", "https://forge.example"},
          {"GITHUB_STEP_SUMMARY", folder.path("summary.md")}};
}

struct PullEvent {
  std::string base;
  std::string head;
  std::string label = "bug";
  std::string source = "acme/shop";

  std::string json() const {
    return R"({"number": 7, "pull_request": {"labels": [{"name": ")" + label +
           R"("}], "base": {"ref": "main", "sha": ")" + base + R"("}, "head": {"sha": ")" + head +
           R"(", "repo": {"full_name": ")" + source + R"("}}}})";
  }
};

// Checks the exit code, and gives both streams.
inline std::string exits(int code, const RunResult& result) {
  EXPECT_EQ(result.exit_code, code) << result.out << result.err;
  return result.out + result.err;
}

}  // namespace gitapi::test
