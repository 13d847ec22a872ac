// Input past a limit is refused within a cap on memory and CPU time, and is never a removal.
#include "gitapi/model/limits.h"

#include <filesystem>

#include "checkout.h"

namespace gitapi::test {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
  std::string whole;
  for (std::size_t i = 0; i < times; ++i) whole += text;
  return whole;
}

class Limits : public Checkout {
 protected:
  // The sanitizers reserve terabytes of address space, so under them the same cases run without the cap.
  RunResult capped(const Words& arguments) const {
    Words command = {"prlimit", "--data=150000000", "--cpu=10", GITAPI_BINARY};
    if (!std::string_view(GITAPI_SANITIZE).empty()) command = {GITAPI_BINARY};
    command.insert(command.end(), arguments.begin(), arguments.end());
    command.insert(command.end(), {"--format=json", "--jobs=2"});
    return run(command, {source_.path()});
  }

  void expect_only_error(const Words& arguments, const std::string& cause) const {
    EXPECT_THAT(said_in(capped(arguments)), testing::ElementsAre(testing::ContainsRegex("^error .*" + cause)))
        << arguments[0];
  }

  void expect_file_refused(const std::string& cause) {
    expect_only_error({"diff"}, cause);
    source_.commit("Go past a limit");
    expect_only_error({"show"}, cause);
    expect_only_error({"log", "HEAD^!"}, cause);
    EXPECT_EQ(capped({"check", "HEAD^"}).exit_code, 2);
  }

  // Commits `tree` as the folder `deep` beside the API.
  void commit_folder(const std::string& tree) const {
    const std::string top =
        source_.git({"mktree"}, source_.git({"ls-tree", "HEAD"}) + "\n040000 tree " + tree + "\tdeep\n");
    source_.git({"update-ref", "HEAD", source_.git({"commit-tree", "-p", "HEAD", "-m", "Add folders", top})});
  }
};

TEST_F(Limits, FileLargerThanMemory) {
  std::filesystem::resize_file(source_.path(kModule), 5 * kMaxFileBytes);
  expect_file_refused("size limit");
}

TEST_F(Limits, DeepNesting) {
  source_.write(kModule, "path: \"net\"\ntf_module {\n" + repeated("inner {", 1000000));
  expect_file_refused("nest");
}

TEST_F(Limits, DeepNestingOfKnownFields) {
  source_.write(kModule, "path: \"net\"\ntf_proto { descriptor {" + repeated("nested_type {", 1000000));
  expect_file_refused("nest");
}

TEST_F(Limits, DeepNestingOfLists) {
  source_.write(kModule, "path: \"net\"\ntf_module {\ninner: " + repeated("[", 1000000));
  expect_file_refused("nest");
}

TEST_F(Limits, TooManyParameters) {
  std::string parameters = "x";
  for (std::size_t i = 0; i < 100 * kMaxParameters; ++i) parameters += ", p" + std::to_string(i);
  source_.write(kModule, module_golden("net", {"a(" + parameters + ")"}));
  expect_file_refused("limit");
}

TEST_F(Limits, DeepFolders) {
  const std::string path = repeated("d/", 4 * kMaxFolderDepth) + "a.pbtxt";
  const std::string blob = source_.git({"rev-parse", std::string("HEAD:") + kModule});
  source_.git({"update-index", "--add", "--cacheinfo", "100644," + blob + "," + path});
  expect_refusal(capped({"diff", "--staged"}), {"nest", std::to_string(kMaxFolderDepth)});
  source_.git({"commit", "--quiet", "--message=Go deep"});
  for (const char* command : {"show", "log"})
    expect_refusal(capped({command}), {std::to_string(kMaxFolderDepth)});
}

// Forty small trees that each hold the last one twice stand for 2^40 files.
TEST_F(Limits, FoldersThatMultiply) {
  std::string tree = source_.git({"rev-parse", "HEAD:docs"});
  for (int level = 0; level < 40; ++level) {
    const std::string entry = "040000 tree " + tree;
    tree = source_.git({"mktree"}, std::string(entry).append("\ta\n").append(entry).append("\tb\n"));
  }
  commit_folder(tree);
  for (const char* command : {"show", "log"}) {
    EXPECT_THAT(capped({command}).exit_code, testing::AnyOf(0, 2)) << command;
  }
}

}  // namespace
}  // namespace gitapi::test
