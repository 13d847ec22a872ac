// Where the repository is, and how gitapi is pointed at it.
#include <cstdlib>
#include <filesystem>

#include "checkout.h"
#include "gitapi/model/text.h"

namespace gitapi::test {
namespace {

using Layouts = Checkout;

TEST_F(Layouts, Bare) {
  const TestRepo bare(source_, {"--bare"});
  EXPECT_EQ(said(bare, {"log"}), history_);
  EXPECT_EQ(said(bare, {"diff", "v1", "HEAD"}), Words{"function.added net.c"});
  expect_refusal(bare.gitapi({"diff"}), {"bare", "two revisions"});
}

TEST_F(Layouts, LinkedWorktreeHasItsOwnHeadAndIndex) {
  const TestRepo bare(source_, {"--bare"});
  for (const TestRepo* owner : {static_cast<const TestRepo*>(&source_), &bare}) {
    const TempFolder linked;
    owner->git({"worktree", "add", "--quiet", "--detach", linked.path(), "v1"});
    EXPECT_EQ(said(linked, {"show"}), Words{"function.added net.b"});
    write_module(linked, {"a"});
    EXPECT_EQ(said(linked, {"diff"}), Words{"function.removed net.b"});
    EXPECT_THAT(said(linked, {"diff", "--staged"}), IsEmpty());
  }
}

TEST_F(Layouts, SubfolderSeesTheWholeApiAndTakesPathsFromThere) {
  const RunOptions in_docs{.cwd = source_.path("docs")};
  EXPECT_EQ(said(in_docs, {"log"}), history_);
  EXPECT_EQ(said(in_docs, {"log", "--", "../api"}), history_);
  EXPECT_EQ(said(in_docs, {"log", "--", source_.path("api")}), history_);
  EXPECT_THAT(said(in_docs, {"log", "--", "."}), IsEmpty());
  write_module(source_, {"a", "b"});
  EXPECT_EQ(said(in_docs, {"diff"}), Words{"function.removed net.c"});
  EXPECT_EQ(said({.cwd = source_.path(".git/refs")}, {"log"}), history_);
}

TEST_F(Layouts, SubmoduleIsARepositoryOfItsOwn) {
  TestRepo outer;
  write_module(outer, {"outer"});
  outer.commit("Start");
  outer.git({"-c", "protocol.file.allow=always", "submodule", "--quiet", "add", source_.path(), "inner"});
  outer.commit("Add a submodule");
  EXPECT_THAT(said(outer, {"show"}), IsEmpty());
  EXPECT_THAT(said(outer, {"diff"}), IsEmpty());
  EXPECT_EQ(said(outer, {"-C", "inner", "log"}), history_);
  EXPECT_THAT(said(outer, {"-C", "inner", "diff"}), IsEmpty());
}

TEST_F(Layouts, Alternates) {
  const TempFolder borrower;
  source_.git({"clone", "--quiet", "--shared", ".", borrower.path()});
  EXPECT_EQ(said(borrower, {"log"}), history_);
}

TEST_F(Layouts, AlternatesAsGitListsThem) {
  const TempFolder home;
  const std::string odd = "a:b \"\u00e9\"";
  const std::string quoted = '"' + home.path() + R"(/a:b \"\303\251\"/objects")";
  source_.git({"clone", "--quiet", "--bare", ".", home.path(odd)});
  source_.git({"clone", "--quiet", "--shared", "--bare", ".", home.path("middle")});
  source_.git({"clone", "--quiet", "--shared", ".", home.path("work")});
  const std::vector<std::pair<std::string, std::string>> lists = {
      {quoted + "\n", ""},
      {"# A comment\n\n/no/such/folder\n" + quoted, ""},
      {"../../../middle/objects/\n", "../../" + odd + "/objects\n"},
      {home.path("middle/objects"), "../../work/.git/objects\n.\n" + quoted}};
  for (const auto& [own, nested] : lists) {
    home.write("work/.git/objects/info/alternates", own);
    home.write("middle/objects/info/alternates", nested);
    EXPECT_EQ(said({home.path("work")}, {"log"}), history_) << own;
  }
  home.remove("work/.git/objects/info/alternates");
  for (const std::string& listed : {"/no/such/folder:" + quoted, std::string("../middle/objects")})
    EXPECT_EQ(said({home.path("work"), {{"GIT_ALTERNATE_OBJECT_DIRECTORIES", listed}}}, {"log"}), history_);
}

TEST_F(Layouts, ExtensionsThatDoNotConcernAReader) {
  source_.write(".git/config",
                source_.read(".git/config") +
                    "[core]\nrepositoryformatversion = 1\n[extensions]\nsubmodulePathConfig = "
                    "true\nnoop-v1 = true\ncompatObjectFormat = sha256\npreciousObjects = true\n");
  EXPECT_EQ(said(source_, {"log"}), history_);
}

TEST_F(Layouts, DetachedHead) {
  source_.checkout("v1");
  EXPECT_EQ(said(source_, {"log"}), Words(history_.begin() + 1, history_.end()));
}

TEST_F(Layouts, CommitGraphAndMultiPackIndex) {
  source_.git({"repack", "-adq", "--write-midx"});
  source_.git({"commit-graph", "write", "--reachable", "--split"});
  source_.commit("Leave the graph behind");
  EXPECT_EQ(said(source_, {"log"}), history_);
}

TEST_F(Layouts, GitDirAndWorkTreeVariables) {
  const TempFolder elsewhere;
  std::filesystem::rename(source_.path(".git"), elsewhere.path("store"));
  write_module(source_, {"a", "b"});
  const std::string store = elsewhere.path("store");
  const std::vector<RunOptions> ways = {
      {elsewhere.path(), {{"GIT_DIR", "store"}, {"GIT_WORK_TREE", source_.path()}}},
      {source_.path("docs"), {{"GIT_DIR", store}, {"GIT_WORK_TREE", ".."}, {"GIT_COMMON_DIR", store}}},
      {source_.path(), {{"GIT_DIR", store}}}};
  for (const RunOptions& way : ways) {
    EXPECT_EQ(said(way, {"log"}), history_);
    EXPECT_EQ(said(way, {"diff"}), Words{"function.removed net.c"});
  }
}

TEST_F(Layouts, GitDirAloneDoesNotMakeASubfolderTheTop) {
  EXPECT_THAT(said({source_.path("docs"), {{"GIT_DIR", source_.path(".git")}}}, {"diff"}), IsEmpty());
  EXPECT_THAT(said({source_.path(".git"), {{"GIT_DIR", "."}}}, {"diff"}), IsEmpty());
}

// Makes a hook that runs gitapi with these arguments, and leaves its output in `record`.
void install_hook(const std::string& path, const std::string& arguments, const TempFolder& record) {
  write_file(path, "#!/bin/sh\nread -r old new ref\n'" GITAPI_BINARY "' " + arguments + " --format=json >'" +
                       record.path("out") + "'\n");
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
}

TEST_F(Layouts, PreCommitHookSeesWhatCommitAllWillTake) {
  const TempFolder record;
  install_hook(source_.path(".git/hooks/pre-commit"), "diff --staged", record);
  write_module(source_, {"a", "b"});
  source_.git({"commit", "--quiet", "--all", "--message=Drop c"});
  EXPECT_EQ(said_in({.out = record.read("out")}), Words{"function.removed net.c"});
}

TEST_F(Layouts, PreReceiveHookSeesThePushedObjects) {
  const TestRepo server(source_, {"--bare"});
  const TempFolder record;
  install_hook(server.path("hooks/pre-receive"), "log $old..$new", record);
  write_module(source_, {"a", "b"});
  source_.commit("Drop c");
  source_.git({"push", "--quiet", server.path(), "main"});
  EXPECT_EQ(said_in({.out = record.read("out")}), Words{"function.removed net.c"});
}

TEST_F(Layouts, NoFileChanges) {
  write_module(source_, {"a", "d"});
  source_.git({"add", "--all"});
  source_.write("api/golden/net.nn.pbtxt", module_golden("net.nn", {"e(x)"}));
  const auto before = contents_of(source_);
  const std::vector<Words> commands = {
      {"log", "--full-history"}, {"show"},        {"diff"},  {"diff", "--staged"},
      {"diff", "v1...HEAD"},     {"check", "v1"}, {"notes"}, {"history", "net.b"}};
  for (const Words& command : commands) EXPECT_EQ(source_.gitapi(command).exit_code, 0) << command[0];
  EXPECT_EQ(contents_of(source_), before);
}

TEST_F(Layouts, ReadOnly) {
  write_module(source_, {"a", "b"});
  output_of({"chmod", "-R", "a-w", source_.path()});
  EXPECT_EQ(said_in(run_unprivileged(source_, {"log", "--format=json"})), history_);
  EXPECT_EQ(said_in(run_unprivileged(source_, {"diff", "--format=json"})), Words{"function.removed net.c"});
  output_of({"chmod", "-R", "u+w", source_.path()});
}

// The first git on PATH that knows a recent option of `git init`.
std::optional<std::string> folder_of_recent_git() {
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "", ':')) {
    const std::string git = std::string(folder) + "/git";
    if (has_program(git) && run({git, "init", "-h"}).out.find("ref-format") != std::string::npos) {
      return std::string(folder);
    }
  }
  return std::nullopt;
}

TEST_F(Layouts, FormatsOfRecentGit) {
  const std::optional<std::string> folder = folder_of_recent_git();
  if (!folder) GTEST_SKIP() << "no git on PATH knows reftable";
  const TempFolder clone;
  const TempFolder linked;
  const std::string git = *folder + "/git";
  output_of({git, "clone", "-q", "--ref-format=reftable", "-c", "index.skipHash=true", source_.path(),
             clone.path()});
  output_of(
      {git, "-C", clone.path(), "worktree", "add", "-q", "--relative-paths", "--detach", linked.path()});
  for (const TempFolder* checkout : {&clone, &linked}) {
    const RunOptions options{checkout->path(), {{"PATH", *folder}}};
    write_module(*checkout, {"a", "b"});
    EXPECT_EQ(said(options, {"log"}), history_);
    EXPECT_EQ(said(options, {"diff", "v1...main@{u}"}), Words{"function.added net.c"});
    EXPECT_EQ(said(options, {"diff"}), Words{"function.removed net.c"});
  }
  expect_refusal(run_gitapi({"log"}, {clone.path(), {{"PATH", clone.path()}}}), {"reftable", "git 2.45"});
}

}  // namespace
}  // namespace gitapi::test
