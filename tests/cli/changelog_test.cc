// A changelog over several releases: --prepend, --tag and --all-releases.
#include <gmock/gmock.h>

#include "project.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Changelog : public testing::Test, public Project {
 protected:
  Changelog() {
    add("first");
    tag("v1.0.0");
  }

  void add(const std::string& name) {
    members_.push_back(name + "()");
    module("tensorflow", members_);
    commit("Add " + name);
  }

  void prepend(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), {"notes", "--prepend", "NEWS.md"});
    out(arguments);
  }

  // Each release as its heading's first word, and the functions under it.
  static std::vector<std::string> outline(const std::string& text) {
    std::vector<std::string> releases;
    for (const std::string& line : lines_of(text)) {
      if (line.starts_with("## ")) releases.push_back(line.substr(3, line.find(' ', 3) - 3));
      for (const std::string name : {"apple", "birch", "cedar"}) {
        if (line.find(name) != std::string::npos) releases.back() += ' ' + name;
      }
    }
    return releases;
  }
  std::vector<std::string> news() const { return outline(read("NEWS.md")); }

 private:
  std::vector<std::string> members_;
};

TEST_F(Changelog, KeepsEachReleaseThatWasTaggedSinceTheLastRun) {
  add("apple");
  prepend();
  tag("v1.1.0+build.1");
  add("birch");
  tag("v1.2.0");
  add("cedar");
  prepend();
  EXPECT_THAT(news(), ElementsAre("Unreleased cedar", "v1.2.0 birch", "v1.1.0+build.1 apple"));
  const std::string once = read("NEWS.md");
  prepend();
  EXPECT_EQ(read("NEWS.md"), once);
}

TEST_F(Changelog, LeavesNoStaleUnreleasedBlockUnderALaterRelease) {
  add("apple");
  prepend();
  tag("v1.1.0");
  add("birch");
  tag("v1.2.0");
  prepend();
  EXPECT_THAT(news(), ElementsAre("v1.2.0 birch", "v1.1.0 apple"));
}

TEST_F(Changelog, KeepsUnreleasedWorkWhenAnEarlierCommitIsTagged) {
  add("apple");
  add("birch");
  prepend();
  git({"tag", "v1.1.0", "HEAD~1"});
  prepend({"v1.0.0..v1.1.0"});
  EXPECT_THAT(news(), ElementsAre("Unreleased birch", "v1.1.0 apple"));
}

TEST_F(Changelog, CatchesUpFromACommit) {
  commit("Tidy");
  add("apple");
  prepend({id("HEAD~1")});
  tag("v1.1.0");
  add("birch");
  prepend();
  EXPECT_THAT(news(), ElementsAre("Unreleased birch", "v1.1.0 apple"));
}

TEST_F(Changelog, CatchesUpUnderTheUsersOwnHeadings) {
  write("NEWS.md", "## 1.1.0\n\n## 1.0.0\n");
  add("apple");
  prepend();
  tag("v1.1.0");
  add("birch");
  prepend();
  EXPECT_THAT(news(), ElementsAre("Unreleased birch", "1.1.0 apple", "1.0.0"));
}

TEST_F(Changelog, IsLeftAloneWhereTheCloneLacksATagToCatchUpFrom) {
  add("apple");
  prepend();
  tag("v1.1.0");
  add("birch");
  git({"tag", "--delete", "v1.0.0"});
  expect_refusal(gitapi({"notes", "--prepend", "NEWS.md"}), "git fetch --tags");
  EXPECT_THAT(news(), ElementsAre("Unreleased apple"));
}

TEST_F(Changelog, TagHeadsUnreleasedNotes) {
  add("apple");
  EXPECT_THAT(out({"notes", "--tag", "v1.1.0"}),
              AllOf(StartsWith("## v1.1.0 ("), Not(HasSubstr("suggested"))));
  EXPECT_THAT(out({"notes", "--tag=v1.1.0", "--style=keep-a-changelog"}), StartsWith("## [1.1.0] - "));
  EXPECT_THAT(gitapi({"notes", "--tag", "v1.0.1"}).err, HasSubstr("ask for v1.1.0"));
  expect_refusal(gitapi({"notes", "--tag", "v1.0.0"}), "already tagged");
  expect_refusal(gitapi({"notes", "--tag", "soon"}), "such as v1.2.0");
  tag("v1.1.0");
  EXPECT_EQ(out({"notes", "--tag", "v1.1.0"}), out({"notes"}));
  expect_refusal(gitapi({"notes", "--tag", "v1.2.0"}), "nothing is unreleased");
}

TEST_F(Changelog, ADraftGivesWayUntilItsTagExists) {
  add("apple");
  prepend({"--tag", "v1.1.0"});
  prepend({"--tag", "v2.0.0"});
  EXPECT_THAT(news(), ElementsAre("v2.0.0 apple"));
  tag("v2.0.0");
  add("birch");
  prepend();
  EXPECT_THAT(news(), ElementsAre("Unreleased birch", "v2.0.0 apple"));
}

TEST_F(Changelog, APreReleaseTellsOnlyWhatItAdds) {
  add("apple");
  tag("v1.1.0-rc1");
  add("birch");
  tag("v1.1.0-rc2");
  add("cedar");
  tag("v1.1.0");
  EXPECT_THAT(outline(out({"notes", "--all-releases"})),
              ElementsAre("v1.1.0 apple birch cedar", "v1.1.0-rc2 birch", "v1.1.0-rc1 apple", "v1.0.0"));
}

TEST(AllReleases, WithoutApiFilesShareALine) {
  Project project;
  for (const char* name : {"v0.1.0", "v0.2.0", "v0.3.0"}) {
    project.commit("Go on");
    project.tag(name);
  }
  project.module("tensorflow", {"f()"});
  project.commit("Record the API");
  project.tag("v1.0.0");
  for (const char* format : {"markdown", "html"}) {
    EXPECT_THAT(project.gitapi({"notes", "--all-releases", "--format", format}).out,
                AllOf(HasSubstr("3 releases have no API files: v0"), Not(HasSubstr("v0.2.0"))));
  }
}

}  // namespace
}  // namespace gitapi::test
