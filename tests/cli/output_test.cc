#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "project.h"

namespace gitapi::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

// In the script, "$0" is gitapi.
RunResult shell(const Project& project, const std::string& script, const Environment& env = {}) {
  return run({"bash", "-c", script, GITAPI_BINARY}, {.cwd = project.path(), .env = env});
}

// What a terminal of 60 columns gets from `gitapi ARGUMENTS`.
std::string on_terminal(const Project& project, const std::string& arguments, Environment env) {
  env.emplace("TERM", "xterm");
  const std::string command = "stty cols 60; '" GITAPI_BINARY "' " + arguments;
  std::string text = run({"script", "-qec", command, "/dev/null"}, {.cwd = project.path(), .env = env}).out;
  std::erase(text, '\r');
  return text;
}

std::ptrdiff_t files_in(const TempFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(OutputFile, ReplacesAFileThroughItsLinkAndKeepsItsMode) {
  const Story story;
  const TempFolder folder;
  folder.write("real", "old");
  fs::permissions(folder.path("real"), fs::perms::owner_all);
  fs::create_symlink("real", folder.path("link"));
  EXPECT_EQ(story.out({"log", "--output", folder.path("link")}), "");
  EXPECT_EQ(folder.read("real"), story.out({"log"}));
  EXPECT_EQ(fs::status(folder.path("real")).permissions(), fs::perms::owner_all);
  EXPECT_EQ(files_in(folder), 2);
}

TEST(OutputFile, ThatNamesADescriptorIsWrittenThroughIt) {
  const Story story;
  const std::string expected = "before\n" + story.out({"show"}) + "after\n";
  for (const std::string name : {"/dev/fd/3", "/proc/self/fd/3", "/dev/./stdout", "link"}) {
    const RunResult result = shell(story, R"(ln -sfn /dev/fd/3 link
      { echo before; "$0" show -o "$NAME"; echo after; } 3>job.log >&3)",
                                   {{"NAME", name}});
    EXPECT_EQ(story.read("job.log"), expected) << name << result.err;
  }
  shell(story, R"(echo before >job.log; exec 3>>job.log; "$0" show -o /proc/$$/fd/3 3>&-; echo after >&3)");
  EXPECT_EQ(story.read("job.log"), expected);
  expect_refusal(shell(story, R"("$0" show -o /dev/fd/3 3<job.log)"), "cannot write");
  expect_refusal(shell(story, R"("$0" show -o /dev/fd/3 3>&-)"), "cannot write");
  expect_refusal(shell(story, R"("$0" notes --prepend /dev/fd/3 3>>job.log)"), "no file");
  EXPECT_EQ(story.read("job.log"), expected);
}

TEST(OutputFile, KeepsItsOtherNames) {
  const Story story;
  const TempFolder folder;
  fs::create_symlink("first", folder.path("dangling"));
  story.out({"show", "-o", folder.path("dangling")});
  fs::create_hard_link(folder.path("first"), folder.path("second"));
  for (const char* command : {"log", "show"}) {
    story.out({command, "-o", folder.path("first")});
    EXPECT_EQ(folder.read("second"), story.out({command}));
  }
  EXPECT_TRUE(fs::is_symlink(folder.path("dangling")));
  EXPECT_EQ(files_in(folder), 3);
}

TEST(OutputFile, KeepsItsOwnerWhoeverWrites) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can make another user's file";
  const Story story;
  const RunResult result = shell(story, R"(set -e
    cp "$0" program; chown -R 65534:65534 .; git config --global safe.directory '*'
    touch theirs; chown 1234:4321 theirs; chmod 666 theirs
    ./program show -o theirs; stat -c %u:%g:%a theirs
    setpriv --reuid=65534 --regid=65534 --clear-groups env HOME="$PWD" ./program log -o theirs
    stat -c %u:%g:%a theirs; chown -R 0:0 .)",
                                 {{"HOME", story.path()}});
  EXPECT_EQ(result.out, "1234:4321:666\n1234:4321:666\n") << result.err;
  EXPECT_EQ(story.read("theirs"), story.out({"log"}));
}

TEST(OutputFile, IsUntouchedByAFailedWrite) {
  const Story story;
  const TempFolder folder;
  folder.write("report", "old");
  expect_refusal(
      shell(story, R"(ulimit -f 1; "$0" log --format json -o "$OUT")", {{"OUT", folder.path("report")}}),
      "cannot write");
  EXPECT_EQ(folder.read("report"), "old");
  EXPECT_EQ(files_in(folder), 1);
  expect_refusal(story.gitapi({"show", "-o", folder.path("no/folder")}), "cannot write");
}

TEST(OutputFile, IsUntouchedByAnInterrupt) {
  const Story story;
  const TempFolder folder;
  folder.write("report", "old");
  // Once the output is open, gitapi waits for a policy file that nobody writes.
  const RunResult result = shell(story, R"(
    mkfifo policy
    "$0" notes --config policy -o "$OUT/report" &
    while kill -0 $! && ! compgen -G "$OUT/.gitapi-*"; do sleep 0.02; done
    kill -TERM $!; wait $!)",
                                 {{"OUT", folder.path()}});
  EXPECT_EQ(result.exit_code, 128 + SIGTERM);
  EXPECT_EQ(folder.read("report"), "old");
  EXPECT_EQ(files_in(folder), 1);
}

TEST(Stdout, AFullDiskIsAnErrorAndAClosedPipeIsNot) {
  const Story story;
  expect_refusal(shell(story, R"("$0" log >/dev/full)"), "No space left");
  const RunResult closed = shell(story, R"(exec 3> >(:); wait $!; "$0" log >&3)");
  EXPECT_EQ(closed.exit_code, 0);
  EXPECT_EQ(closed.err, "");
  EXPECT_EQ(shell(story, R"(exec 3> >(:); wait $!; "$0" check v1.0.0 >&3)").exit_code, 1);
}

TEST(Terminal, ColoursUnlessToldNotTo) {
  const Story story;
  const auto coloured = [&](const std::string& arguments, const Environment& env) {
    return on_terminal(story, "--no-pager show " + arguments, env).find("\x1b[33m") != std::string::npos;
  };
  EXPECT_TRUE(coloured("", {}));
  EXPECT_TRUE(coloured("", {{"NO_COLOR", ""}}));
  EXPECT_TRUE(coloured("--color=always", {{"NO_COLOR", "1"}}));
  EXPECT_FALSE(coloured("", {{"NO_COLOR", "1"}}));
  EXPECT_FALSE(coloured("", {{"TERM", "dumb"}}));
  EXPECT_FALSE(coloured("--color=never", {}));
  story.git({"config", "color.ui", "false"});
  EXPECT_FALSE(coloured("", {}));
  EXPECT_TRUE(coloured("--color HEAD", {}));
}

TEST(Terminal, WrapsToItsWidth) {
  const std::vector<std::string> lines = lines_of(on_terminal(Story(), "log --no-color --no-pager", {}));
  EXPECT_GT(lines.size(), 20U);
  for (const std::string& line : lines) EXPECT_LE(line.size(), 60U) << line;
}

TEST(Terminal, GivesOnelineOneLineForEachCommit) {
  const Story story;
  const std::vector<std::string> lines =
      lines_of(on_terminal(story, "log --oneline --no-color --no-pager pull -1", {}));
  EXPECT_THAT(lines, testing::ElementsAre(testing::EndsWith("Merge\u2026  [1 breaking, 1 compatible]")));
}

TEST(Terminal, ChoosesThePagerAsGitDoes) {
  const Story story;
  Environment env = {{"PAGER", "sed s/^/plain-$LESS:/"}};
  EXPECT_THAT(on_terminal(story, "show", env), HasSubstr("plain-FRX:"));
  story.git({"config", "core.pager", "sed s/^/core:/"});
  EXPECT_THAT(on_terminal(story, "show", env), HasSubstr("core:"));
  story.git({"config", "pager.api", "sed s/^/own:/"});
  EXPECT_THAT(on_terminal(story, "show", env), HasSubstr("own:"));
  env["GIT_PAGER"] = "sed s/^/git:/";
  EXPECT_THAT(on_terminal(story, "show", env), HasSubstr("git:"));
  EXPECT_THAT(on_terminal(story, "--no-pager show", env), Not(HasSubstr("git:")));
  EXPECT_THAT(story.gitapi({"show"}, env).out, Not(HasSubstr("git:")));
  story.git({"config", "pager.api", "false"});
  EXPECT_THAT(on_terminal(story, "show", env), Not(HasSubstr("git:")));
}

TEST(Terminal, NeverGetsAControlCharacterFromTheRepository) {
  Project project;
  project.module("tensorflow", {"f(x=1)"});
  project.commit("Start");
  project.tag("v1.0.0");
  project.module("tensorflow", {"f(x=\x1b]0;title\a\x7f\u009b\u202e)"});
  project.write("golden/v1/tensorflow.bad\x1b[2J.pbtxt", "path: \"tensorflow.bad\"\ntf_module { \x1b");
  project.commit("Clear \x1b[2J\x7f\u009b\u202e");
  const std::vector<std::vector<std::string>> commands = {
      {"log", "-v"}, {"show", "--stat"}, {"show", "--format=json"}, {"show", "--format=html"},
      {"notes"},     {"history", "f"}};
  for (const auto& command : commands) {
    const RunResult result = project.gitapi(command);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    for (const char* raw : {"\x1b", "\a", "\x7f", "\u009b", "\u202e"}) {
      EXPECT_THAT(result.out + result.err, Not(HasSubstr(raw))) << command.back();
    }
  }
}

}  // namespace
}  // namespace gitapi::test
