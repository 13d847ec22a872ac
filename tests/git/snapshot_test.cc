#include "gitapi/git/snapshot.h"

#include <sys/stat.h>

#include <filesystem>

#include "gitapi/model/limits.h"
#include "helpers.h"

namespace gitapi::git {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

bool is_wanted(std::string_view path) { return path.ends_with(".pbtxt"); }

class Snapshot : public testing::Test {
 protected:
  Snapshot() {
    for (const char* path : {"a.pbtxt", "a/b.pbtxt", "a-b/c.pbtxt", "a0/deep/d.pbtxt"}) {
      repo_.write(path, std::string(path) + "\n");
    }
    repo_.commit("files");
  }

  std::string take(ObjectId (*snapshot)(Repository&, const WantedPath&)) const {
    Repository repository = Repository::open(repo_.path());
    return snapshot(repository, is_wanted).hex();
  }
  std::string committed() const { return repo_.git({"rev-parse", "HEAD^{tree}"}); }
  std::string staged() const { return repo_.git({"write-tree"}); }

  // The bytes of a.pbtxt in a snapshot.
  std::string top_file(ObjectId (*snapshot)(Repository&, const WantedPath&)) const {
    Repository repository = Repository::open(repo_.path());
    const Object tree = repository.tree(snapshot(repository, is_wanted));
    TreeCursor cursor(tree.bytes);
    while (const auto entry = cursor.next()) {
      if (entry->name == "a.pbtxt") return std::string(repository.find(entry->id).value().bytes);
    }
    return "absent";
  }

  TestRepo repo_;
};

TEST_F(Snapshot, OfTheWorkingTreeIsWhatGitWouldAdd) {
  repo_.write("a.pbtxt", "same size");
  repo_.remove("a/b.pbtxt");
  repo_.remove("a-b");
  repo_.write("a-b.pbtxt/new.pbtxt", "new");
  fs::create_symlink("a.pbtxt", repo_.path("link.pbtxt"));
  repo_.write(".git/info/exclude", "out/\nignored*\na0/\n");
  repo_.write("out/built.pbtxt", "");
  repo_.write("a/ignored.pbtxt", "");
  repo_.write("a0/deep/d.pbtxt", "tracked, though ignored");
  const std::string found = take(snapshot_worktree);
  EXPECT_EQ(take(snapshot_index), committed());
  EXPECT_NE(repo_.try_git({"cat-file", "-e", found}).exit_code, 0) << "it was written to the repository";
  repo_.git({"add", "--all"});
  EXPECT_EQ(found, staged());
  EXPECT_EQ(take(snapshot_index), staged());
}

TEST_F(Snapshot, LeavesOutOtherFilesAndNestedRepositories) {
  repo_.write("notes.txt", "");
  repo_.git({"init", "--quiet", "nested"});
  repo_.write("nested/e.pbtxt", "");
  EXPECT_EQ(take(snapshot_worktree), committed());
}

TEST_F(Snapshot, AnIntentToAddIsNotStaged) {
  repo_.write("new.pbtxt", "new");
  repo_.git({"add", "--intent-to-add", "new.pbtxt"});
  EXPECT_EQ(take(snapshot_index), committed());
  EXPECT_NE(take(snapshot_worktree), committed());
}

TEST_F(Snapshot, ReadsEveryKindOfIndex) {
  const std::vector<Words> commands = {{"update-index", "--index-version=4"},
                                       {"update-index", "--split-index"},
                                       {"update-index", "--no-split-index"},
                                       {"sparse-checkout", "set", "--cone", "a"},
                                       {"sparse-checkout", "set", "--cone", "--sparse-index", "a"}};
  for (const Words& command : commands) {
    repo_.git(command);
    EXPECT_EQ(take(snapshot_index), committed()) << testing::PrintToString(command);
    EXPECT_EQ(take(snapshot_worktree), committed()) << testing::PrintToString(command);
  }
}

TEST_F(Snapshot, UndoesOnlyTheLineEndsThatCheckoutMade) {
  repo_.write("a.pbtxt", "a.pbtxt\r\n");
  EXPECT_EQ(top_file(snapshot_worktree), "a.pbtxt\r\n");
  repo_.git({"config", "core.autocrlf", "true"});
  EXPECT_EQ(take(snapshot_worktree), committed());
}

TEST_F(Snapshot, AnUnmergedFileIsAConflictAndNoDeletion) {
  repo_.branch("side");
  repo_.write("a.pbtxt", "side\n");
  repo_.commit("edit");
  repo_.checkout("main");
  repo_.remove("a.pbtxt");
  repo_.commit("delete");
  ASSERT_EQ(repo_.try_git({"merge", "side"}).exit_code, 1);
  EXPECT_THAT(top_file(snapshot_index), HasSubstr("side\n\n<<<<<<<"));
  EXPECT_EQ(top_file(snapshot_worktree), "side\n");
  repo_.remove("a.pbtxt");
  EXPECT_THAT(top_file(snapshot_worktree), HasSubstr("<<<<<<<"));
}

TEST_F(Snapshot, WhatCannotBeReadIsAnError) {
  repo_.remove("a.pbtxt");
  ASSERT_EQ(mkfifo(repo_.path("a.pbtxt").c_str(), 0600), 0);
  EXPECT_THAT([&] { take(snapshot_worktree); }, fails_with("not a regular file"));
  repo_.write(".git/index", "not an index");
  EXPECT_THAT([&] { take(snapshot_index); }, fails_with("cannot read the index"));
  repo_.remove(".git/index");
  EXPECT_THAT([&] { take(snapshot_index); }, fails_with("no index"));
}

TEST_F(Snapshot, OfAFolderOrAFileNeedsNoRepository) {
  Repository repository = Repository::in_memory();
  EXPECT_EQ(snapshot_folder(repository, repo_.path(), is_wanted).hex(), committed());
  EXPECT_EQ(snapshot_file(repository, repo_.path("a/b.pbtxt"), "b.pbtxt").hex(),
            repo_.git({"rev-parse", "HEAD:a"}));
  EXPECT_THAT([&] { snapshot_folder(repository, repo_.path("absent"), is_wanted); },
              fails_with("No such file"));
  EXPECT_THAT([&] { snapshot_file(repository, repo_.path("absent"), "a.pbtxt"); },
              fails_with("No such file"));
}

TEST_F(Snapshot, AFilePastTheLimitHasOnlyASize) {
  fs::resize_file(repo_.path("a.pbtxt"), 100 * kMaxFileBytes);
  Repository repository = Repository::in_memory();
  const Object tree = repository.tree(snapshot_file(repository, repo_.path("a.pbtxt"), "a.pbtxt"));
  EXPECT_EQ(repository.size_of(TreeCursor(tree.bytes).next().value().id), 100 * kMaxFileBytes);
}

}  // namespace
}  // namespace gitapi::git
