#include <gmock/gmock.h>

#include "project.h"

namespace gitapi::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Usage, MistakesAreNamedWithTheirRemedy) {
  const Story story;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"lgo"}, "did you mean 'log'?"},
      {{"frobnicate"}, "'gitapi --help' lists them"},
      {{"--verison"}, "did you mean '--version'?"},
      {{"log", "--onelien"}, "did you mean '--oneline'?"},
      {{"log", "--format", "jsno"}, "did you mean 'json'?"},
      {{"log", "--format", "html"}, "one of text, json"},
      {{"log", "--format"}, "--format"},
      {{"log", "-n", "ten"}, "a whole number"},
      {{"log", "-n", "-1"}, "a whole number"},
      {{"log", "--kind", "param.remvoed"}, "did you mean 'param.removed'?"},
      {{"log", "--severity", "braking"}, "did you mean 'breaking'?"},
      {{"log", "--stat", "--oneline"}, "choose one"},
      {{"show", "HEAD", "HEAD^"}, "one commit"},
      {{"show", "v1.0.0..HEAD"}, "one commit"},
      {{"show", "--parent", "0"}, "counts from 1"},
      {{"diff", "HEAD", "HEAD", "HEAD"}, "at most two"},
      {{"diff", "--staged", "HEAD^..HEAD"}, "one revision"},
      {{"diff", "--no-index", "golden"}, "two folders or two files"},
      {{"diff", "--no-index", "golden", "golden/v1/tensorflow.pbtxt"}, "only one is a folder"},
      {{"diff", "--no-index", "golden", "nowhere"}, "cannot read 'nowhere'"},
      {{"explain", "op.added", "op.removed"}, "one argument too many"},
      {{"explain", "nonsense"}, "'gitapi explain' lists them"},
      {{"history"}, "needs a symbol"},
      {{"notes", "v1.0.0..", "--all-releases"}, "not both"},
      {{"notes", "--prepend", "NEWS", "--format", "json"}, "leave out --format"},
      {{"-C", "nowhere", "log"}, "cannot change to 'nowhere'"},
      {{"log", "bad\x1b[2Jname"}, "bad\\x1b[2Jname"},
  };
  for (const auto& [arguments, words] : cases) expect_refusal(story.gitapi(arguments), words);
}

TEST(Usage, HelpFitsATerminalAndHasExamples) {
  for (const char* command : {"log", "show", "diff", "check", "review", "notes", "history", "explain"}) {
    const RunResult help = run_gitapi({command, "--help"});
    EXPECT_EQ(help.exit_code, 0);
    EXPECT_THAT(help.out, HasSubstr(std::string("Examples:\n  gitapi ") + command));
    EXPECT_EQ(run_gitapi({"help", command}).out, help.out);
    for (const std::string& line : lines_of(help.out + run_gitapi({"-h"}).out))
      EXPECT_LE(line.size(), 80U) << line;
  }
}

TEST(Usage, NoCommandIsAnErrorWithHelp) {
  const RunResult result = run_gitapi({});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_EQ(result.err, run_gitapi({"--help"}).out);
}

TEST(Usage, Version) {
  EXPECT_THAT(run_gitapi({"--version"}).out, testing::MatchesRegex("gitapi [0-9.]+\n"));
}

TEST(Usage, EachFolderIsRelativeToTheLast) {
  const Story story;
  EXPECT_THAT(run_gitapi({"-C", story.path(), "-C", "core", "log", "--oneline", "--", "."}).out,
              StartsWith(story.id("pull^{}").substr(0, 11)));
}

}  // namespace
}  // namespace gitapi::test
