#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/flags/flags.h"

namespace gitapi::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitPolicyFailed = 1;
inline constexpr int kExitCouldNotJudge = 2;

// What is left of a command line after its flags.
struct Arguments {
  std::vector<std::string> words;
  std::vector<std::string> paths;  // after "--"
  bool no_pager = false;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Flags& flags) = 0;
  // Gives the exit code. What stops it throws Error.
  virtual int run(const Arguments& arguments) = 0;
};

struct Example {
  std::string_view line;  // without "gitapi "
  std::string_view meaning;
};

struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> usages;  // the forms of its arguments
  std::string_view description;
  std::vector<Example> examples;
  std::size_t most_words = std::numeric_limits<std::size_t>::max();
  std::unique_ptr<Command> (*make)() = nullptr;
};

template <typename Kind>
std::unique_ptr<Command> make_command() {
  return std::make_unique<Kind>();
}

// In the order of the help.
const std::vector<CommandInfo>& commands();

// One to a file.
CommandInfo init_command();
CommandInfo record_command();
CommandInfo log_command();
CommandInfo show_command();
CommandInfo diff_command();
CommandInfo check_command();
CommandInfo review_command();
CommandInfo accept_command();
CommandInfo notes_command();
CommandInfo history_command();
CommandInfo ls_command();
CommandInfo impact_command();
CommandInfo explain_command();

}  // namespace gitapi::cli
