#include <unistd.h>

#include <filesystem>

#include "checkout.h"

namespace gitapi::test {
namespace {

using Refusals = Checkout;

TEST(Refusal, NoRepository) {
  const TempFolder folder;
  folder.write("inner/file", "");
  const RunOptions options{folder.path("inner"), {{"GIT_CEILING_DIRECTORIES", folder.path()}}};
  expect_refusal(run_gitapi({"log"}, options), {"not a git repository", "-C PATH"});
  expect_refusal(run_gitapi({"log"}, {folder.path(), {{"GIT_DIR", "inner"}}}), {"GIT_DIR", "unset"});
}

TEST(Refusal, NoCommits) {
  const TestRepo repo;
  for (const char* command : {"log", "show"})
    expect_refusal(repo.gitapi({command}), {"'main' has no commits"});
}

TEST(Refusal, Sha256) {
  const TempFolder folder;
  output_of({"git", "init", "--quiet", "--object-format=sha256", folder.path()});
  expect_refusal(run_gitapi({"log"}, {folder.path()}), {"SHA-256", "--no-index"});
}

TEST_F(Refusals, UnknownRevision) {
  expect_refusal(source_.gitapi({"show", "mian"}), {"unknown revision 'mian'", "did you mean 'main'"});
  expect_refusal(source_.gitapi({"log", "v1..elsewhere"}), {"unknown revision 'elsewhere'", "git fetch"});
  expect_refusal(source_.gitapi({"log", "--since=whenever"}), {"date 'whenever'"});
}

TEST_F(Refusals, UnknownExtension) {
  source_.git({"config", "core.repositoryFormatVersion", "1"});
  source_.git({"config", "extensions.fromTheFuture", "true"});
  expect_refusal(source_.gitapi({"log"}), {"fromthefuture", "fresh clone"});
}

TEST_F(Refusals, BrokenConfiguration) {
  source_.write(".git/config", "[core\n");
  expect_refusal(source_.gitapi({"log"}), {".git/config"});
}

TEST_F(Refusals, AnotherOwnerUntilGitTrustsIt) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can give a folder away";
  output_of({"chown", "-R", "65534", source_.path()});
  expect_refusal(source_.gitapi({"-C", "docs", "log"}),
                 {"another user", "git config --global --add safe.directory '" + source_.path() + "'"});
  for (const std::string& trusted : {source_.path(), std::string("*")}) {
    const TempFolder home;
    const RunOptions options{source_.path(), {{"HOME", home.path()}}};
    output_of({"git", "config", "--global", "--add", "safe.directory", trusted}, options);
    EXPECT_EQ(said(options, {"log"}), history_);
  }
}

TEST_F(Refusals, NothingCheckedOut) {
  const TestRepo clone(source_, {"--no-checkout"});
  expect_refusal(clone.gitapi({"diff"}), {"no index", "git checkout"});
}

TEST_F(Refusals, AnUnreadableFileOrFolderIsNoRemoval) {
  namespace fs = std::filesystem;
  for (const char* path : {kModule, "api"}) {
    fs::permissions(source_.path(path), fs::perms::none);
    expect_refusal(run_unprivileged(source_, {"diff"}), {kModule, "Permission denied"});
    expect_refusal(run_unprivileged(source_, {"diff", "--no-index", "docs", "api"}), {"Permission denied"});
    fs::permissions(source_.path(path), fs::perms::owner_all);
  }
}

}  // namespace
}  // namespace gitapi::test
