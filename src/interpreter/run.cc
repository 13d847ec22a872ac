#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "bootstrap_source.h"
#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "interpreter/stream.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace gitapi::interpreter {
namespace {

constexpr std::size_t kMostPrinted = std::size_t{64} << 20;
constexpr std::size_t kLongestLastError = 400;
constexpr int kStreams = 5;

// A pipe that nobody writes to. It closes when gitapi ends, in whatever way, and bootstrap.py then ends too.
class Lifeline {
 public:
  Lifeline() {
    if (pipe(ends_.data()) != 0) throw Error(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
    for (int& end : ends_) close(std::exchange(end, fcntl(end, F_DUPFD_CLOEXEC, kStreams)));
  }
  Lifeline(const Lifeline&) = delete;
  ~Lifeline() { std::ranges::for_each(ends_, close); }

  int descriptor() const { return ends_[0]; }

 private:
  std::array<int, 2> ends_{};
};

struct Streams {
  Stream in;
  Stream out;
  Stream err;
  Stream answer;
  Lifeline lifeline;
};

std::string framed(const Program& program) {
  std::string bytes;
  for (const Module& module : program.modules)
    bytes += fmt::format("{} {}\n{}", module.name, module.source.size(), module.source);
  return bytes + "\n" + program.input;
}

// The user's, without what would change how the program runs. A fixed seed gives sets one order.
std::vector<std::string> child_environment() {
  constexpr auto kDropped = std::to_array<std::string_view>(
      {"PYTHONHASHSEED", "PYTHONWARNINGS", "PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTHONDEVMODE"});
  std::vector<std::string> entries = {"PYTHONHASHSEED=0"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (std::ranges::count(kDropped, text.substr(0, text.find('='))) == 0) entries.emplace_back(text);
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

pid_t start(const std::string& python, bool isolated, const Streams& streams) {
  // -B keeps __pycache__ out of the user's folders.
  std::vector<std::string> words = {python, isolated ? "-BuIS" : "-Bu", "-c",
                                    std::string(embedded::kBootstrap)};
  std::vector<std::string> variables = child_environment();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int number = 0;
  for (const Stream* stream : {&streams.in, &streams.out, &streams.err, &streams.answer})
    posix_spawn_file_actions_adddup2(&actions, stream->descriptor(), number++);
  posix_spawn_file_actions_adddup2(&actions, streams.lifeline.descriptor(), number);
  // In a group of its own, it can be ended together with what it has started.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawn(&child, python.c_str(), &actions, &attributes, pointers_to(words).data(),
                                pointers_to(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Error(fmt::format("cannot run '{}': {}", python, std::strerror(error)));
  return child;
}

Outcome await(pid_t child, const Streams& streams, std::optional<std::chrono::seconds> patience) {
  using Clock = std::chrono::steady_clock;
  using enum Outcome::End;
  Clock::time_point last_answer = Clock::now();
  std::size_t answered = 0;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (const std::size_t size = streams.answer.size(); size != answered) {
      answered = size;
      last_answer = Clock::now();
    }
    const bool flooded = streams.out.size() + streams.err.size() > kMostPrinted;
    if (flooded || (patience && Clock::now() - last_answer > *patience)) {
      kill(-child, SIGKILL);
      waitpid(child, nullptr, 0);
      return {.end = flooded ? kFlooded : kOutOfPatience};
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  if (WIFSIGNALED(status)) return {.end = kSignalled, .code = WTERMSIG(status)};
  return {.end = kExited, .code = WEXITSTATUS(status)};
}

}  // namespace

std::string Outcome::describe() const {
  if (end == End::kOutOfPatience) return "did not finish in time";
  if (end == End::kFlooded) return fmt::format("printed more than {} MiB", kMostPrinted >> 20);
  const std::string what = end == End::kExited ? fmt::format("exited with code {}", code)
                                               : fmt::format("was ended by a signal ({})", strsignal(code));
  return last_error.empty() ? what : fmt::format("{}: {}", what, last_error);
}

Outcome attempt(const std::string& python, const Program& program) {
  const Streams streams{Stream(framed(program)), Stream(), Stream(), Stream()};
  Outcome outcome = await(start(python, program.isolated, streams), streams, program.patience);
  outcome.answer = streams.answer.read();
  const std::string errors =
      streams.err.read(std::max(streams.err.size(), kLongestLastError) - kLongestLastError);
  outcome.last_error =
      last_part(std::string_view(errors).substr(0, errors.find_last_not_of("\r\n") + 1), '\n');
  return outcome;
}

std::string run(const std::string& python, const Program& program) {
  Outcome outcome = attempt(python, program);
  if (!outcome.succeeded()) throw Error(fmt::format("'{}' {}", python, outcome.describe()));
  return std::move(outcome.answer);
}

}  // namespace gitapi::interpreter
