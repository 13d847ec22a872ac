#include <filesystem>

#include "gate/shop.h"
#include "integrations/release.h"

namespace gitapi::test {
namespace {

// Makes the entry of the hook `id` git's own hook.
void install_hook(const TestRepo& repo, const std::string& id) {
  const std::string entry = value_in(".pre-commit-hooks.yaml", "- id: " + id, "entry");
  const std::string folder = std::filesystem::path(GITAPI_BINARY).parent_path();
  repo.write(".git/hooks/pre-commit", "#!/bin/sh\nPATH='" + folder + "':$PATH\n" + entry);
  std::filesystem::permissions(repo.path(".git/hooks/pre-commit"), std::filesystem::perms::owner_all);
}

TEST(Hook, StopsACommitThatBreaksTheApi) {
  Shop shop;
  install_hook(shop, "gitapi");
  // With --all, git hands the hook an index of its own.
  shop.write_exports({kPrice});
  EXPECT_THAT(exits(1, shop.try_git({"commit", "--all", "-m", "Break"})), HasSubstr("shop.refund"));
  shop.write_exports({kPrice, kRefund, "ship(box)"});
  exits(0, shop.try_git({"commit", "--all", "-m", "Add"}));
}

TEST(Hook, RunsWhateverFilesACommitHasAndNamesItsStages) {
  const std::vector<std::string> lines = lines_of(source_file(".pre-commit-hooks.yaml"));
  EXPECT_EQ(std::ranges::count(lines, "  language: system"), 2);
  EXPECT_EQ(std::ranges::count(lines, "  language: python"), 2);
  EXPECT_EQ(std::ranges::count(lines, "  always_run: true"), 4);
  EXPECT_THAT(lines, testing::Contains(testing::StartsWith("  stages: [pre-commit, ")).Times(4));
}

// A folder with a wheel of the program under test, and a repository of the hooks.
class Wheel : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* file : {"CMakeLists.txt", "README.md", "pyproject.toml", ".pre-commit-hooks.yaml",
                             "scripts/wheel/wheels.py"})
      hooks.write(file, source_file(file));
    hooks.commit("Release");
    folder.write("program", "#!/bin/sh\nexec '" GITAPI_BINARY "' \"$@\"\n");
    output_of(
        {"python3", hooks.path("scripts/wheel/wheels.py"), folder.path("program"), "any", folder.path()});
  }

  Environment offline() const {
    return {{"PIP_NO_INDEX", "1"},
            {"PIP_FIND_LINKS", folder.path()},
            {"PIP_NO_CACHE_DIR", "1"},
            {"HOME", folder.path()}};
  }

  TestRepo hooks;
  TempFolder folder;
};

TEST_F(Wheel, ComesWithTheRepositoryAndGivesBothCommands) {
  exits(0, run({"python3", "-m", "pip", "install", "--target", folder.path("site"), hooks.path()},
               {.env = offline()}));
  for (const char* command : {"site/bin/gitapi", "site/bin/git-api"})
    EXPECT_EQ(run({folder.path(command), "--version"}).out, run_gitapi({"--version"}).out);
}

TEST_F(Wheel, IsInstalledByPreCommitForEachHook) {
  if (!has_program("pre-commit")) GTEST_SKIP() << "pre-commit is not on PATH";
  TestRepo repo;
  repo.write("shop/__init__.py", "def price(item): ...\ndef refund(order): ...\n");
  repo.write(".pre-commit-config.yaml", "repos:\n- repo: " + hooks.path() + "\n  rev: '" + hooks.id() +
                                            "'\n  hooks: [{id: gitapi-record-pip}, {id: gitapi-pip}]\n");
  exits(0, repo.gitapi({"record"}));
  repo.commit("Start");
  const auto hook = [&] {
    repo.git({"add", "--all"});
    return run({"pre-commit", "run"}, {.cwd = repo.path(), .env = offline()});
  };
  repo.write("shop/__init__.py", "def price(item): ...\n");
  EXPECT_THAT(exits(1, hook()), HasSubstr("are stale"));
  exits(0, repo.gitapi({"record"}));
  EXPECT_THAT(exits(1, hook()), AllOf(HasSubstr("shop.refund"), Not(HasSubstr("are stale"))));
}

}  // namespace
}  // namespace gitapi::test
