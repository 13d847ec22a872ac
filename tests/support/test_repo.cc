#include "support/test_repo.h"

namespace gitapi::test {

TestRepo::TestRepo() { git({"init", "--quiet", "--template=", "--initial-branch=main"}); }

TestRepo::TestRepo(const TestRepo& source, const std::vector<std::string>& clone_options)
    : time_(source.time_) {
  source.git({"config", "uploadpack.allowFilter", "true"});
  source.git({"config", "uploadpack.allowAnySHA1InWant", "true"});
  std::vector<std::string> arguments = {"clone", "--quiet", "--template="};
  arguments.insert(arguments.end(), clone_options.begin(), clone_options.end());
  arguments.insert(arguments.end(), {"file://" + source.path(), "."});
  git(arguments);
}

std::string TestRepo::commit(const std::string& message) {
  git({"add", "--all"});
  git({"commit", "--quiet", "--allow-empty", "--allow-empty-message", "--file=-"}, message);
  return committed();
}

std::string TestRepo::merge(const std::string& revision, const std::string& message) {
  git({"merge", "--quiet", "--no-ff", "--allow-unrelated-histories", "-m", message, revision});
  return committed();
}

std::string TestRepo::committed() {
  time_ += 86400;
  return id();
}

void TestRepo::branch(const std::string& name, const std::string& start) {
  git({"checkout", "--quiet", "-b", name, start});
}

void TestRepo::checkout(const std::string& revision) { git({"checkout", "--quiet", revision}); }

void TestRepo::tag(const std::string& name) { git({"tag", "--annotate", "-m", name, name}); }

std::string TestRepo::id(const std::string& revision) const {
  return git({"rev-parse", "--verify", revision + "^{commit}"});
}

std::string TestRepo::git(std::vector<std::string> arguments, const std::string& input) const {
  arguments.insert(arguments.begin(), "git");
  RunOptions options = git_options();
  options.input = input;
  return output_of(arguments, options);
}

RunResult TestRepo::try_git(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "git");
  return run(arguments, git_options());
}

RunResult TestRepo::gitapi(const std::vector<std::string>& arguments, const Environment& env) const {
  return run_gitapi(arguments, {.cwd = path(), .env = env});
}

RunOptions TestRepo::git_options() const {
  const std::string date = "@" + std::to_string(time_) + " +0000";
  return {.cwd = path(),
          .env = {{"GIT_AUTHOR_NAME", "Test Author"},
                  {"GIT_AUTHOR_EMAIL", "author@example.com"},
                  {"GIT_AUTHOR_DATE", date},
                  {"GIT_COMMITTER_NAME", "Test Committer"},
                  {"GIT_COMMITTER_EMAIL", "committer@example.com"},
                  {"GIT_COMMITTER_DATE", date},
                  {"GIT_CONFIG_COUNT", "1"},
                  {"GIT_CONFIG_KEY_0", "maintenance.auto"},
                  {"GIT_CONFIG_VALUE_0", "false"}}};
}

}  // namespace gitapi::test
