// The options that people type because git has them, and what filters do to a report.
#include <gmock/gmock.h>

#include "project.h"
#include "support/api_text.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<std::string> one_each(const Project& project, std::vector<std::string> arguments) {
  arguments.emplace_back("--oneline");
  return lines_of(project.out(arguments));
}

TEST(Habits, ChooseCommitsAsGitDoes) {
  const Story story;
  EXPECT_THAT(one_each(story, {"log", "--grep", "^Add"}), ElementsAre(HasSubstr("norm"), HasSubstr("audio")));
  EXPECT_THAT(one_each(story, {"log", "--grep=NORM|tidy", "-i", "-E"}),
              ElementsAre(HasSubstr("norm"), HasSubstr("Tidy")));
  EXPECT_THAT(one_each(story, {"log", "--grep", "Add", "--author", "nobody"}), IsEmpty());
  EXPECT_THAT(one_each(story, {"log", "-Sexperimental_trace"}),
              ElementsAre(HasSubstr("Tidy"), HasSubstr("Start")));
  EXPECT_THAT(one_each(story, {"log", "--merges"}), ElementsAre(HasSubstr("#7")));
  EXPECT_THAT(one_each(story, {"log", "--no-merges", "pull"}), ElementsAre(HasSubstr("Start")));
  EXPECT_THAT(one_each(story, {"log", "--no-merges", "--full-history", "pull"}),
              ElementsAre(HasSubstr("SafeMod"), HasSubstr("Start")));
  EXPECT_EQ(story.out({"log", "--full-history", "--first-parent"}), story.out({"log"}));
  EXPECT_THAT(one_each(story, {"log", "--after=2020-01-03T18:00:00Z", "--before=2020-01-04T18:00:00Z"}),
              ElementsAre(HasSubstr("audio")));
  expect_refusal(story.gitapi({"log", "--grep", "["}), "--grep");
}

TEST(Habits, QuietAndNameOnly) {
  const Story story;
  const RunResult changed = story.gitapi({"diff", "--quiet", "HEAD~1", "HEAD"});
  EXPECT_EQ(changed.exit_code, 1);
  EXPECT_EQ(changed.out + changed.err + story.out({"diff", "--quiet"}), "");
  EXPECT_EQ(story.out({"diff", "--name-only", "HEAD~1", "HEAD"}),
            story.git({"diff", "--name-only", "HEAD~1", "HEAD"}) + '\n');
  EXPECT_EQ(story.out({"diff", "--name-only", "--surface=v2", "HEAD~1", "HEAD"}),
            "golden/v2/tensorflow.pbtxt\n");
  expect_refusal(story.gitapi({"diff", "--name-only", "--format=json"}), "--name-only");
}

TEST(Habits, DecorateNamesRefsAndTheFirstRelease) {
  const Story story;
  EXPECT_THAT(one_each(story, {"log", "--decorate"}),
              testing::IsSupersetOf({HasSubstr("(HEAD -> main)"), HasSubstr("(tag: pull, in v1.1.0)"),
                                     HasSubstr("(tag: v1.0.0) Start")}));
}

TEST(Habits, LogOfASymbolPointsToHistory) {
  const Story story;
  expect_refusal(story.gitapi({"log", "tf.resize"}), "gitapi history tf.resize");
  EXPECT_THAT(story.gitapi({"log", "v9.0.0"}).err, Not(HasSubstr("gitapi history")));
}

TEST(Habits, PatchPutsTheRawDiffUnderTheFindings) {
  const Story story;
  const std::string diff = "diff --git a/golden/v2/tensorflow.pbtxt b/golden/v2/tensorflow.pbtxt\n";
  EXPECT_THAT(story.out({"log", "-p", "-1"}),
              AllOf(ContainsRegex("new function tensorflow.norm.*\n\\+ +name: \"norm\""), HasSubstr(diff)));
  EXPECT_THAT(story.out({"show", "-p", "--surface", "v2"}),
              AllOf(HasSubstr(diff), Not(HasSubstr("golden/v1"))));
  EXPECT_THAT(story.out({"show", "-p", "pull"}),
              AllOf(HasSubstr("--- /dev/null\n"), HasSubstr("+++ /dev/null\n")));
  story.write("golden/v2/tensorflow.pbtxt", "# \x1b[2J\n" + module_golden("tensorflow", {"other()"}));
  EXPECT_THAT(story.out({"diff", "-p"}), HasSubstr("\n+# \\x1b[2J\n"));
  expect_refusal(story.gitapi({"log", "-p", "--format", "json"}), "--patch");
}

TEST(Habits, VerboseShowsTheTextOfADocsChangeAndItsLine) {
  Project project;
  const auto describe = [&](const std::string& last_line) {
    project.write(
        "base_api/api_def_Clip.pbtxt",
        "op {\n  graph_op_name: \"Clip\"\n  description: <<END\nLimits values.\n" + last_line + "\nEND\n}\n");
    project.commit("Describe it");
  };
  describe("It rounds down.");
  describe("It rounds up.");
  const std::string text = project.out({"show", "-v"});
  for (const char* part : {"- It rounds down.\n", "+ It rounds up.\n", "api_def_Clip.pbtxt:5\n"})
    EXPECT_THAT(text, testing::HasSubstr(part));
}

TEST(Habits, HistoryTellsOfOneParameter) {
  Project project;
  for (const auto& [signature, subject] :
       std::vector<std::pair<std::string, std::string>>{{"fit(data, n_steps=1)", "Start"},
                                                        {"fit(data, n_steps=1, seed=0)", "Seed"},
                                                        {"fit(data, n_steps=2, seed=0)", "Double"},
                                                        {"fit(data, num_steps=2, seed=0)", "Spell"},
                                                        {"fit(data, num_steps=2, seed=1)", "Reseed"}}) {
    project.module("lib", {signature});
    project.commit(subject);
  }
  const auto steps = ElementsAre(HasSubstr("Spell"), HasSubstr("Double"), HasSubstr("Start"));
  EXPECT_THAT(one_each(project, {"history", "lib.fit", "--param", "num_steps"}), steps);
  EXPECT_THAT(one_each(project, {"history", "lib.fit", "--param", "n_steps"}), steps);
  EXPECT_THAT(project.out({"history", "lib.fit", "--param", "n_steps"}), HasSubstr("(with n_steps=1)"));
  EXPECT_THAT(one_each(project, {"history", "lib.fit", "--param", "seed"}),
              ElementsAre(HasSubstr("Reseed"), HasSubstr("Seed")));
  EXPECT_THAT(one_each(project, {"history", "lib.fit", "-n", "2", "--reverse"}),
              ElementsAre(HasSubstr("Spell"), HasSubstr("Reseed")));
  expect_refusal(project.gitapi({"history", "lib.fit", "--param", "sede"}), "did you mean 'seed'");
}

TEST(Habits, HistoryFindsAParameterThatCameWithItsClass) {
  const Story story;
  EXPECT_THAT(one_each(story, {"history", "tf.layers.Dense.build", "--param", "input_shape"}),
              ElementsAre(HasSubstr("Name the shape"), HasSubstr("Start")));
}

TEST(Habits, HistoryFollowsAFieldsRename) {
  Project project;
  const auto field = [&](const std::string& name, const std::string& type, const std::string& subject) {
    project.write("api/lib.-job.pbtxt",
                  "path: \"lib.Job\" tf_proto { descriptor { name: \"Job\" field { name: \"" + name +
                      "\" number: 4 label: LABEL_OPTIONAL type: " + type + " } } }");
    project.commit(subject);
  };
  field("retries", "TYPE_INT32", "Start");
  field("retries", "TYPE_STRING", "Retype");
  field("attempts", "TYPE_STRING", "Reword");
  EXPECT_THAT(one_each(project, {"history", "lib.Job.attempts"}),
              ElementsAre(HasSubstr("Reword"), HasSubstr("Retype"), HasSubstr("Start")));
}

TEST(Filters, ShowTheSignatureOfTheSymbolNamed) {
  Project project;
  const auto classes = [&](const std::string& added) {
    project.klass("lib.Base", {"core.Base"}, {"__init__(self, label, " + added + "limit=None)"});
    project.klass("lib.Sub", {"core.Sub", "core.Base"},
                  {"__init__(self, rate, beta, " + added + "title=None)"});
    project.commit("Write them");
  };
  classes("");
  classes("decay=None, ");
  EXPECT_THAT(project.out({"show", "--symbol", "lib.Sub"}),
              AllOf(HasSubstr("was (rate, beta, title=None)"), HasSubstr("breaks lib.Sub(rate, beta, "),
                    Not(HasSubstr("label"))));
}

TEST(Filters, SayWhenTheyNameNothing) {
  const Story story;
  for (const char* command : {"show", "diff", "log", "notes"}) {
    EXPECT_THAT(story.gitapi({command, "--symbol", "tf.rezise"}).err,
                HasSubstr("did you mean tensorflow.resize"))
        << command;
    EXPECT_THAT(story.gitapi({command, "--surface", "v3"}).err, HasSubstr("v1, v2")) << command;
    EXPECT_THAT(story.gitapi({command, "--", "goldn"}).err, HasSubstr("'goldn' matches no API file"))
        << command;
  }
  EXPECT_EQ(story.out({"diff", "HEAD~", "HEAD", "--symbol", "tf.resize", "--surface", "base_api"}),
            "no matching API changes\n");
  EXPECT_EQ(story.gitapi({"diff", "--exit-code", "--symbol", "tf.rezise"}).exit_code, 2);
}

TEST(Filters, FindAMemberThatWentWithItsClass) {
  Story story;
  story.remove("golden/v2/tensorflow.layers.Pool.pbtxt");
  EXPECT_THAT(story.out({"diff", "--symbol", "tf.layers.Pool.build"}),
              HasSubstr("tensorflow.layers.Pool removed"));
}

TEST(Filters, TakeTheNameOfOneSurface) {
  Project project;
  project.module("tensorflow", {"old(x)", "kept()"});
  project.commit("Start");
  project.write("golden/v2/tensorflow.pbtxt", module_golden("tensorflow", {"kept()"}));
  project.commit("Trim");
  EXPECT_THAT(project.out({"show", "--symbol", "tf.compat.v2.old"}), HasSubstr("removed"));
  EXPECT_THAT(project.out({"show", "--symbol", "tf.compat.v1.old"}), HasSubstr("no matching"));
  EXPECT_THAT(one_each(project, {"history", "tf.compat.v1.old"}), ElementsAre(HasSubstr("Start")));
}

}  // namespace
}  // namespace gitapi::test
