#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/api_text.h"
#include "support/test_repo.h"

namespace gitapi::test {
namespace {

TEST(ManyNotes, ThreadsChangeNoByte) {
  TestRepo repo;
  for (int release = 0; release < 8; ++release) {
    repo.write("api/lib.pbtxt", module_golden("lib", {fmt::format("only_in_{}(x)", release), "stays(x)"}));
    repo.commit(fmt::format("Work on {}", release));
    repo.tag(fmt::format("v1.{}.0", release));
  }
  const RunResult alone = repo.gitapi({"notes", "--all-releases", "-j1"});
  EXPECT_THAT(alone.out, testing::HasSubstr("only_in_4"));
  EXPECT_EQ(repo.gitapi({"notes", "--all-releases", "-j4"}).out, alone.out);
}

}  // namespace
}  // namespace gitapi::test
