#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace gitapi::test {
namespace {

std::vector<std::string> child_environment(Environment variables) {
  static const TempFolder home;
  variables.insert({{"HOME", home.path()}, {"TZ", "UTC"}, {"LANG", "C.UTF-8"}, {"GIT_CONFIG_NOSYSTEM", "1"}});
  for (const char* name :
       {"PATH", "TMPDIR", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name)) variables.emplace(name, value);
  }
  std::vector<std::string> assignments;
  for (const auto& [name, value] : variables) {
    if (value) assignments.push_back(name + "=" + *value);
  }
  return assignments;
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const RunOptions& options) {
  streams_.write("in", options.input);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, streams_.path("in").c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, streams_.path("out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, streams_.path("err").c_str(), O_WRONLY | O_CREAT, 0600);
  std::vector<std::string> arguments = command;
#if defined(__GLIBC__) && __GLIBC_MINOR__ < 29  // as in a release's build, which lacks the call below
  if (!options.cwd.empty()) arguments.insert(arguments.begin(), {"env", "--chdir", options.cwd});
#else
  if (!options.cwd.empty()) posix_spawn_file_actions_addchdir_np(&actions, options.cwd.c_str());
#endif

  // A test runner started in the background ignores SIGINT, and its children would too.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> environment = child_environment(options.env);
  const int error = posix_spawnp(&id_, arguments.at(0).c_str(), &actions, &attributes,
                                 pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::is_running() const {
  siginfo_t ended{};
  return waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

RunResult Process::wait() {
  int status = 0;
  while (waitpid(id_, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "waitpid");
  }
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.read("out"),
          streams_.read("err")};
}

RunResult run(const std::vector<std::string>& command, const RunOptions& options) {
  return Process(command, options).wait();
}

std::string output_of(const std::vector<std::string>& command, const RunOptions& options) {
  RunResult result = run(command, options);
  if (result.exit_code != 0) {
    std::string text;
    for (const std::string& word : command) text += word + " ";
    throw std::runtime_error(text + "failed: " + result.err + result.out);
  }
  if (result.out.ends_with('\n')) result.out.pop_back();
  return result.out;
}

RunResult run_gitapi(std::vector<std::string> arguments, const RunOptions& options) {
  arguments.insert(arguments.begin(), GITAPI_BINARY);
  return run(arguments, options);
}

bool has_program(const std::string& name) {
  return run({"sh", "-c", "command -v \"$0\"", name}).exit_code == 0;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

}  // namespace gitapi::test
