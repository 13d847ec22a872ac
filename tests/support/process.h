#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/temp_folder.h"

namespace gitapi::test {

// Changes to the environment: a value sets a variable, and std::nullopt unsets it.
using Environment = std::map<std::string, std::optional<std::string>>;

// A child inherits only PATH, TMPDIR, LD_LIBRARY_PATH and the sanitizers' options, so no CI variable, token,
// proxy or git setting of the caller's reaches it. HOME is an empty folder and TZ is UTC.
struct RunOptions {
  std::string cwd;  // empty is the test's own
  Environment env;
  std::string input;
};

struct RunResult {
  int exit_code = 0;  // 128 + N after signal N
  std::string out;
  std::string err;
};

// A running program, found on PATH. It is killed if nobody waits for it.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, const RunOptions& options = {});
  ~Process();

  pid_t id() const { return id_; }
  bool is_running() const;
  RunResult wait();

 private:
  TempFolder streams_;
  pid_t id_ = 0;
};

RunResult run(const std::vector<std::string>& command, const RunOptions& options = {});
// Gives the output without its last line end, and throws unless the command succeeds.
std::string output_of(const std::vector<std::string>& command, const RunOptions& options = {});
// Runs the built program, whose path is GITAPI_BINARY.
RunResult run_gitapi(std::vector<std::string> arguments, const RunOptions& options = {});

bool has_program(const std::string& name);
std::vector<std::string> lines_of(const std::string& text);

}  // namespace gitapi::test
