#include "gitapi/releases/releases.h"

#include <gmock/gmock.h>

#include "gitapi/git/revisions.h"
#include "gitapi/releases/advice.h"
#include "gitapi/releases/release_notes.h"
#include "support/test_repo.h"

namespace gitapi::releases {
namespace {

using testing::ElementsAre;

class Tags : public testing::Test, public test::TestRepo {
 protected:
  void release(const std::string& name) {
    commit("Release " + name);
    tag(name);
  }
  git::Repository open() const { return git::Repository::open(path()); }

  std::string last(const std::optional<std::string>& prefix = std::nullopt) const {
    const git::Repository repository = open();
    const Releases releases(repository, prefix);
    const Release* found = releases.last_before(git::resolve(repository, "HEAD"));
    return found != nullptr ? found->tag : "none";
  }

  // Each as "previous..name".
  std::vector<std::string> spans() const {
    const git::Repository repository = open();
    std::vector<std::string> texts;
    for (const ReleaseSpan& span : all_spans(repository, Releases(repository)))
      texts.push_back(span.previous + ".." + span.name);
    return texts;
  }

  std::string advice(Bump bump, bool complete = true) const {
    const git::Repository repository = open();
    const Releases releases(repository);
    const ObjectId head = git::resolve(repository, "HEAD");
    const auto given =
        advise(repository, releases, *releases.last_before(head), head, {.bump = bump, .complete = complete});
    return given ? given->version : "no advice";
  }
};

TEST_F(Tags, ThatMoveAreNoReleases) {
  release("v1.1");
  release("v1.1.1");
  release("v1.2.0");
  tag("v1.2");
  commit("Fix it");
  tag("v1");
  EXPECT_THAT(spans(), ElementsAre("v1.2.0..", "v1.1.1..v1.2.0", "v1.1..v1.1.1", "..v1.1"));
}

TEST_F(Tags, OfUnrelatedHistoryAreNoReleases) {
  release("v1.0.0-rc1");
  git({"checkout", "-q", "--orphan", "vendored"});
  release("v1.5.0");
  release("v9.0.0");
  checkout("main");
  commit("Go on");
  EXPECT_EQ(last(), "v1.0.0-rc1");
  release("v2.0.0");
  EXPECT_THAT(spans(), ElementsAre("v1.0.0-rc1..v2.0.0", "..v1.0.0-rc1"));
}

TEST_F(Tags, OfAProjectThatWasMergedInAreNoReleases) {
  release("v1.0.0");
  git({"checkout", "-q", "--orphan", "vendored"});
  release("v1.0.5");
  release("v9.0.0");
  checkout("main");
  git({"merge", "-q", "--allow-unrelated-histories", "-m", "Vendor it", "vendored"});
  EXPECT_EQ(last(), "v1.0.0");
  release("v1.1.0");
  EXPECT_THAT(spans(), ElementsAre("v1.0.0..v1.1.0", "..v1.0.0"));
  git({"tag", "-d", "v1.0.0"});
  EXPECT_THAT(spans(), testing::Contains("v1.0.5..v1.1.0"));
}

TEST_F(Tags, TwoSpellingsOfAVersionAreOneRelease) {
  release("v1.0.0");
  tag("1.0.0");
  EXPECT_THAT(spans(), ElementsAre("..v1.0.0"));
}

TEST_F(Tags, OfOneFamilyAreFollowed) {
  release("core-v1.0.0");
  release("core-v1.1.0");
  release("extras/7.0.0");
  release("1.0.0-rc1");
  commit("Go on");
  EXPECT_EQ(last(), "core-v1.1.0");
  EXPECT_EQ(last("extras/"), "extras/7.0.0");
  EXPECT_EQ(last("core-v*"), "core-v1.1.0");
  EXPECT_EQ(last("extras"), "extras/7.0.0");
  EXPECT_EQ(last("v"), "1.0.0-rc1");
  EXPECT_EQ(last("absent-"), "none");
  const git::Repository repository = open();
  EXPECT_THAT(Releases(repository).passed_over(), ElementsAre("1.0.0-rc1", "extras/7.0.0"));
  EXPECT_THAT(Releases(repository, "core-").passed_over(), testing::IsEmpty());
}

TEST_F(Tags, OfAFamilyThatHasTakenOverAreFollowed) {
  release("1.3.0");
  release("plugin-0.1.0");
  commit("Go on");
  EXPECT_EQ(last(), "1.3.0");
  release("parent-2.0.0");
  commit("Go on");
  EXPECT_EQ(last(), "parent-2.0.0");
}

TEST_F(Tags, ABranchCutAtAReleaseMaintainsIt) {
  release("v1.0.0");
  release("v1.1.0");
  branch("fixes", "v1.0.0");
  commit("Fix it");
  EXPECT_EQ(last(), "v1.0.0");
  EXPECT_EQ(advice(Bump::kPatch), "v1.0.1");
  EXPECT_EQ(advice(Bump::kMinor), "");
}

TEST_F(Tags, ABranchCutAfterAReleaseMaintainsItToo) {
  release("v1.0.0");
  commit("Prepare the next version");
  git({"branch", "fixes"});
  release("v1.1.0");
  release("v1.2.0");
  checkout("fixes");
  commit("Fix it");
  EXPECT_EQ(last(), "v1.0.0");
  git({"branch", "develop"});
  EXPECT_EQ(last(), "v1.2.0");
}

TEST_F(Tags, AMaintenanceBranchThatIsMergedForwardKeepsItsRelease) {
  release("v1.0.0");
  branch("fixes");
  release("v1.0.1");
  commit("Fix it");
  checkout("main");
  commit("Go on");
  merge("fixes");
  release("v1.1.0");
  checkout("fixes");
  commit("Fix more");
  EXPECT_EQ(last(), "v1.0.1");
}

TEST_F(Tags, APatchThatIsTaggedOnTheMainLineDoesNotHoldItBack) {
  commit("Start");
  branch("r1.0");
  release("v1.0.0");
  checkout("main");
  commit("Go on");
  merge("r1.0");
  release("v1.0.1");
  branch("r1.1");
  commit("Prepare the release");
  checkout("main");
  commit("Go further");
  checkout("r1.1");
  merge("main");
  release("v1.1.0");
  checkout("main");
  commit("Go on again");
  EXPECT_EQ(last(), "v1.1.0");
}

TEST_F(Tags, TheMainLineStartsFromTheReleaseThatLeftItLast) {
  release("v1.0.0");
  commit("Go on");
  branch("r1.1");
  release("v1.1.0");
  checkout("main");
  EXPECT_EQ(last(), "v1.0.0");
  commit("Go further");
  EXPECT_EQ(last(), "v1.1.0");
}

TEST_F(Tags, AdviceKeepsWhatAPreReleaseAnnounced) {
  release("v1.5.0");
  release("v2.0.0-rc1");
  commit("Go on");
  EXPECT_EQ(advice(Bump::kMinor), "v2.0.0");
  EXPECT_EQ(advice(Bump::kNone), "no advice");
  EXPECT_EQ(advice(Bump::kMinor, /*complete=*/false), "no advice");
}

TEST_F(Tags, AVersionIsTakenByItsPatchRelease) {
  release("v1.0.0");
  release("v2.0.1");
  branch("fixes", "v1.0.0");
  commit("Fix it");
  EXPECT_EQ(advice(Bump::kMajor), "");
  EXPECT_EQ(advice(Bump::kMinor), "v1.1.0");
}

TEST_F(Tags, WorkThatALaterReleaseHasGetsNoAdvice) {
  release("v1.0.0");
  commit("Go on");
  release("v1.1.0");
  checkout("v1.1.0~");
  EXPECT_EQ(advice(Bump::kMajor), "no advice");
}

TEST_F(Tags, CalendarVersionsGetNoAdvice) {
  // The commits are made early in January 2020.
  for (const char* name : {"v2024.03.0", "24.04", "20.1", "19.12.0"}) {
    release(name);
    commit("Go on");
    EXPECT_EQ(advice(Bump::kMajor), "no advice") << name;
    git({"tag", "-d", name});
  }
  release("v18.0.0");
  release("v20.0.0");
  commit("Go on");
  EXPECT_EQ(advice(Bump::kMajor), "v21.0.0");
}

}  // namespace
}  // namespace gitapi::releases
