#include "gitapi/git/pathspec.h"

#include "helpers.h"

namespace gitapi::git {
namespace {

TEST(Pathspec, MatchesWhatGitLogMatches) {
  TestRepo repo;
  const Words files = {"api/[x].pbtxt", "api/v1/A.pbtxt", "api/v1/deep/b.pbtxt", "api/v10/c.pbtxt",
                       "top.pbtxt"};
  for (const std::string& file : files) repo.write(file, "");
  repo.commit("files");
  const std::vector<Words> cases = {{"."},
                                    {"v1"},
                                    {"v1/"},
                                    {"./v1//deep"},
                                    {"v1*"},
                                    {"*.pbtxt"},
                                    {"v?/*"},
                                    {"[x].pbtxt"},
                                    {"../top.pbtxt"},
                                    {".."},
                                    {"v1/a.pbtxt"},
                                    {":(icase)V1/a.pbtxt"},
                                    {":/"},
                                    {":/top.pbtxt"},
                                    {":(top)api/v10"},
                                    {":!v1"},
                                    {".", ":^v1/deep"},
                                    {":(exclude,top)api"},
                                    {":(literal)*"},
                                    {":(glob)*.pbtxt"},
                                    {":(glob)*/*.pbtxt"},
                                    {":(glob)**/b.pbtxt"},
                                    {":(glob)v1/**"},
                                    {"v10", "v1/deep"}};
  for (const Words& patterns : cases) {
    Words command = {"-C", "api", "log", "--format=", "--name-only", "--"};
    command.insert(command.end(), patterns.begin(), patterns.end());
    const Pathspec pathspec(patterns, "api/");
    Words found;
    for (const std::string& file : files) {
      if (pathspec.matches(file)) found.push_back(file);
    }
    EXPECT_EQ(found, test::lines_of(repo.git(command))) << patterns[0];
  }
}

TEST(Pathspec, RefusesWhatItCannotMatch) {
  EXPECT_THAT([] { Pathspec({"../x"}, ""); }, fails_with("outside the repository"));
  EXPECT_THAT([] { Pathspec({":(attr:x)a"}, ""); }, fails_with("unsupported magic"));
  EXPECT_THAT([] { Pathspec({":(top"}, ""); }, fails_with("')'"));
  EXPECT_THAT([] { Pathspec({""}, ""); }, fails_with("empty"));
}

}  // namespace
}  // namespace gitapi::git
