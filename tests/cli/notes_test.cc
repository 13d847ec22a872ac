#include <gmock/gmock.h>

#include "project.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string line_with(const std::string& text, const std::string& words) {
  for (const std::string& line : lines_of(text)) {
    if (line.find(words) != std::string::npos) return line;
  }
  return "";
}

std::string short_id(const std::string& id) { return id.substr(0, 11); }

class Notes : public testing::Test, public Project {
 protected:
  Notes() {
    change({"old_name(alpha, beta, gamma)"}, "Start");
    tag("v1.0.0");
  }
  std::string change(const std::vector<std::string>& members, const std::string& message) {
    module("tensorflow", members);
    return short_id(commit(message));
  }
};

TEST_F(Notes, GiveTheNetDifferenceAndCreditWhatStayed) {
  change({"old_name(alpha, beta, gamma)", "fleeting()", "lasting(x)"}, "Add two");
  change({"old_name(alpha, beta, gamma)"}, "Roll back");
  const std::string again = change({"old_name(alpha, beta, gamma)", "lasting(x)"}, "Add one again");
  change({"old_name(alpha, beta, gamma)", "lasting(x, y=1)"}, "Extend it");
  const std::string notes = out({"notes"});
  EXPECT_THAT(notes, AllOf(Not(HasSubstr("fleeting")), HasSubstr("suggested version is v1.1.0")));
  EXPECT_THAT(line_with(notes, "lasting(x, y=1)"), HasSubstr(again));
}

TEST_F(Notes, ARenameInTwoStepsIsOneEntryThoughItsEndsDiffer) {
  change({"middle_name(alpha, beta, gamma)"}, "Rename old_name to middle_name");
  change({"middle_name(source, target)"}, "Change its parameters");
  const std::string last = change({"transfer(source, target)"}, "Rename middle_name to transfer");
  const std::string notes = out({"notes"});
  EXPECT_THAT(line_with(notes, "old_name"), AllOf(HasSubstr("tensorflow.transfer"), HasSubstr(last)));
  EXPECT_THAT(notes, AllOf(HasSubstr("Use the new name, after checking"), Not(HasSubstr("middle_name")),
                           Not(HasSubstr("### Additions"))));
}

TEST_F(Notes, KeepWhatChangedAfterARename) {
  klass("tensorflow.Pen", {"core.Pen"}, {"draw(self, line)", "lift(self)"});
  commit("Add Pen");
  tag("v1.1.0");
  for (const std::string surface : {"v1", "v2"}) remove("golden/" + surface + "/tensorflow.Pen.pbtxt");
  klass("tensorflow.Plotter", {"core.Pen"}, {"draw(self, line)", "lift(self)"});
  change({"transfer(alpha, beta, gamma)"}, "Rename old_name to transfer");
  klass("tensorflow.Plotter", {"core.Plotter"}, {"draw(self, line)", "home(self, speed)"});
  const std::string trimmed = change({"transfer(alpha)"}, "Trim");
  const std::string notes = out({"notes"});
  EXPECT_THAT(line_with(notes, "`tensorflow.Pen`"), HasSubstr("tensorflow.Plotter"));
  EXPECT_THAT(notes, AllOf(HasSubstr("Pen.lift"), HasSubstr("Plotter.home")));
  EXPECT_THAT(line_with(out({"notes", "--kind", "param"}), "`gamma` removed"), HasSubstr(trimmed));
}

TEST_F(Notes, CreditAChangeBehindAWrapperToTheCommitThatRevealedIt) {
  change({"old_name(*args, **kwargs)"}, "Wrap it");
  const std::string revealed = change({"old_name(alpha, beta)"}, "Unwrap it");
  EXPECT_THAT(line_with(out({"notes"}), "`gamma` removed"), HasSubstr(revealed));
}

TEST_F(Notes, CreditByAncestryAndLookInsideMergesThatAreNoPullRequest) {
  branch("side");
  set_time(1000000000);  // long before the release
  const std::string early = change({"old_name(alpha, beta, gamma)", "early()"}, "Add early (#12)");
  checkout("main");
  set_time(1600000000);
  merge("side", "Merge branch 'side'");
  EXPECT_THAT(line_with(out({"notes"}), "early"), HasSubstr("(#12, " + early + ")"));
}

TEST_F(Notes, WorkBetweenReleaseBranches) {
  branch("r1.0");
  change({"old_name(alpha, beta, gamma)", "hotfix(level)"}, "Patch the release");
  tag("v1.0.1");
  checkout("main");
  const std::string added = change({"old_name(alpha, beta, gamma)", "feature()"}, "Add a feature");
  const std::string notes = out({"notes"});
  EXPECT_THAT(notes, HasSubstr("since v1.0.1"));
  EXPECT_THAT(line_with(notes, "feature"), HasSubstr(added));
  EXPECT_THAT(line_with(notes, "hotfix"), AllOf(StartsWith("- "), Not(HasSubstr(added))));
}

TEST_F(Notes, OnAMaintenanceBranchStartFromItsOwnRelease) {
  branch("r1.0");
  change({"old_name(alpha, beta, gamma)", "hotfix(level)"}, "Patch the release");
  tag("v1.0.1");
  checkout("main");
  change({}, "Remove it");
  tag("v2.0.0");
  tag("nightly");
  EXPECT_THAT(out({"notes"}), AllOf(StartsWith("## v2.0.0 ("), HasSubstr("since v1.0.1")));
  checkout("r1.0");
  commit("Fix a typo");
  EXPECT_EQ(out({"notes"}), "## Unreleased\n\nNo API changes since v1.0.1.\n");
}

TEST_F(Notes, RefuseWithoutAReleaseOrItsHistory) {
  commit("Go on");
  commit("Go further");
  expect_refusal(TestRepo(*this, {"--depth=1"}).gitapi({"notes"}), "shallow");
  git({"tag", "-d", "v1.0.0"});
  expect_refusal(gitapi({"notes"}), "give a range");
  expect_refusal(gitapi({"notes", "--all-releases"}), "no release tag");
}

TEST_F(Notes, PrependIsSafeToRunTwiceAndFollowsTheRelease) {
  const std::string head = "\xef\xbb\xbf# Changes\r\n\r\nAll of them.\r\n\r\n";
  const std::string tail = "## 1.0.0\r\n\r\nThe first.\r\n";
  write("NEWS.md", head + tail);
  change({"old_name(alpha, beta, gamma)", "first()"}, "Add first");
  EXPECT_EQ(out({"notes", "--prepend", "NEWS.md"}), "");
  const std::string once = read("NEWS.md");
  EXPECT_THAT(once, AllOf(StartsWith(head), HasSubstr("## Unreleased\r\n"), EndsWith(tail)));
  out({"notes", "--prepend", "NEWS.md"});
  EXPECT_EQ(read("NEWS.md"), once);

  change({"old_name(alpha, beta, gamma)", "first()", "second(x)"}, "Add second");
  tag("v1.1.0");
  out({"notes", "--prepend", "NEWS.md"});
  EXPECT_THAT(read("NEWS.md"),
              AllOf(HasSubstr("## v1.1.0"), HasSubstr("second"), Not(HasSubstr("Unreleased"))));
}

TEST_F(Notes, PrependNeverLosesAnEdit) {
  change({"old_name(alpha, beta, gamma)", "first()"}, "Add first");
  out({"notes", "--prepend", "NEWS.md"});
  std::string edited = read("NEWS.md");
  edited.insert(edited.find("### Additions"), "A word from the editor.\n\n");
  write("NEWS.md", edited);
  out({"notes", "--prepend", "NEWS.md"});
  EXPECT_EQ(read("NEWS.md"), edited);
  change({"old_name(alpha, beta, gamma)", "first()", "second(x)"}, "Add second");
  expect_refusal(gitapi({"notes", "--prepend", "NEWS.md"}), "edited by hand");
  EXPECT_EQ(read("NEWS.md"), edited);

  write("WIDE.md", std::string("\xff\xfe#\0", 4));
  expect_refusal(gitapi({"notes", "--prepend", "WIDE.md"}), "UTF-16");
}

TEST(AllReleases, ArePrependedNewestFirstAndOnce) {
  const Story story;
  story.out({"notes", "--prepend", "NEWS.md", "v1.1.0..v2.0.0"});
  story.out({"notes", "--all-releases", "--prepend", "NEWS.md"});
  std::vector<std::string> headings = lines_of(story.read("NEWS.md"));
  std::erase_if(headings, [](const std::string& line) { return !line.starts_with("## "); });
  EXPECT_THAT(headings, testing::ElementsAre("## Unreleased", HasSubstr("v2.0.0"), HasSubstr("v1.1.0"),
                                             HasSubstr("v1.0.0")));
}

TEST(NotesMarkdown, RendersRepositoryTextAsText) {
  if (!has_program("cmark-gfm")) GTEST_SKIP() << "cmark-gfm is not installed";
  Project project;
  project.module("tensorflow", {"f(x=1)"});
  project.commit("Start");
  project.tag("v1.0.0");
  project.module("tensorflow", {"f(x=`<img src=x>` *loud* [a]<b>)"});
  project.commit("Change it");
  const std::string html = output_of({"cmark-gfm", "--unsafe"}, {.input = project.out({"notes"})});
  EXPECT_THAT(html, HasSubstr("<code>`&lt;img src=x&gt;` *loud* [a]&lt;b&gt;</code>"));
}

}  // namespace
}  // namespace gitapi::test
