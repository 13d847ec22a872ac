#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Runs a Python program that is embedded in gitapi, in the user's own interpreter.
namespace gitapi::interpreter {

// The path of `chosen`, which is a program, a name on PATH or an environment's folder. Where that is empty,
// it is the active virtual or conda environment's Python, or else that of the project's .venv, or else the
// one on PATH. Throws Error.
std::string find(const std::string& chosen, const std::string& project = ".");

struct Module {
  std::string_view name;
  std::string_view source;
};

// The modules form one package, and import each other as `from .name import x`. The last one runs as
// __main__. It reads `input` from sys.stdin.buffer, and writes its answer to file descriptor 3.
struct Program {
  std::vector<Module> modules;
  std::string input;
  // Keeps out site-packages and the PYTHON variables, so that none of the user's code can run.
  bool isolated = false;
  // The program is stopped once it has added nothing to its answer for this long.
  std::optional<std::chrono::seconds> patience;
};

struct Outcome {
  enum class End { kExited, kSignalled, kOutOfPatience, kFlooded };
  End end = End::kExited;
  int code = 0;  // the exit code or the signal
  std::string answer;
  std::string last_error;  // the last line on stderr

  bool succeeded() const { return end == End::kExited && code == 0; }
  // "exited with code 1: its last words"
  std::string describe() const;
};

// Throws Error only where `python` cannot be started. Several threads may call it at once.
Outcome attempt(const std::string& python, const Program& program);

// Gives the answer, and throws Error unless the program succeeds.
std::string run(const std::string& python, const Program& program);

}  // namespace gitapi::interpreter
