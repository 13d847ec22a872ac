#include "helpers.h"

namespace gitapi::git {
namespace {

class Objects : public testing::Test {
 protected:
  Objects() {
    repo_.write("folder/file", "some text\n");
    head_ = id_from(repo_.commit("first"));
    blob_ = id_from(repo_.git({"rev-parse", "HEAD:folder/file"}));
  }

  TestRepo repo_;
  ObjectId head_;
  ObjectId blob_;
};

TEST_F(Objects, AreReadLooseAndPacked) {
  for (int round = 0; round < 2; ++round) {
    const Repository repository = Repository::open(repo_.path());
    EXPECT_EQ(repository.find(blob_).value().bytes, "some text\n");
    EXPECT_EQ(repository.size_of(blob_), 10U);
    EXPECT_FALSE(repository.find(id_from(std::string(40, '1'))));
    EXPECT_FALSE(repository.size_of(id_from(std::string(40, '1'))));
    EXPECT_EQ(repository.tree({}).bytes, "");
    EXPECT_THAT([&] { repository.tree(blob_); }, fails_with("not a tree"));
    EXPECT_THAT([&] { repository.commit(blob_); }, fails_with("not a commit"));
    repo_.git({"gc", "--quiet"});
  }
}

TEST_F(Objects, AreStillFoundAfterAnotherProgramHasPackedThem) {
  const Repository repository = Repository::open(repo_.path());
  EXPECT_FALSE(repository.find(id_from(std::string(40, '1'))));
  repo_.git({"gc", "--quiet"});
  EXPECT_EQ(repository.size_of(blob_), 10U);
  EXPECT_EQ(repository.find(blob_).value().bytes, "some text\n");
}

TEST_F(Objects, AreFoundByPath) {
  const Repository repository = Repository::open(repo_.path());
  EXPECT_EQ(repository.file_at(head_, "folder/file"), "some text\n");
  for (const char* path : {"folder", "file", "folder/file/more"})
    EXPECT_FALSE(repository.file_at(head_, path));
}

TEST_F(Objects, AreFetchedForAPartialClone) {
  const TestRepo clone(repo_, {"--filter=blob:none", "--no-checkout", "--origin=upstream"});
  Repository repository = Repository::open(clone.path());
  EXPECT_TRUE(repository.is_partial());
  EXPECT_THAT([&] { repository.file_at(head_, "folder/file"); }, fails_with("--fetch"));
  fetch_objects(repository, {blob_});
  EXPECT_EQ(repository.file_at(head_, "folder/file"), "some text\n");
}

TEST_F(Objects, ThePrefixIsTheStartingFolder) {
  EXPECT_EQ(Repository::open(repo_.path()).prefix(), "");
  EXPECT_EQ(Repository::open(repo_.path("folder")).prefix(), "folder/");
  EXPECT_EQ(Repository::open(repo_.path(".git/refs")).prefix(), "");
}

}  // namespace
}  // namespace gitapi::git
