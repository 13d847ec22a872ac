#include <fmt/format.h>

#include <random>

#include "helpers.h"

namespace gitapi::git {
namespace {

using namespace std::string_literals;

// Names that sort differently as files and as folders, each of any type, or absent.
std::string random_tree(const TestRepo& repo, std::mt19937& random, unsigned stability) {
  static const Words kTypes = {"100644 blob", "040000 tree", "120000 blob", "160000 commit"};
  Words names = {"a", "a-", "a.pbtxt", "a0", "ab", "a b", "z", "\xc3\xa9"};
  for (int i = 0; i < 60; ++i) names.push_back(fmt::format("m{}", i));
  std::string listing;
  for (const std::string& name : names) {
    const unsigned choice = random() % stability == 0 ? random() % 10 : 0;
    if (choice < 8) listing += fmt::format("{} {:040}\t{}", kTypes[choice % 4], 1 + choice, name) + '\0';
  }
  return repo.git({"mktree", "--missing", "-z"}, listing);
}

TEST(DiffTrees, AgreesWithGit) {
  const TestRepo repo;
  std::mt19937 random(1);
  const auto hex = [](const std::optional<TreeEntry>& entry) {
    return (entry ? entry->id : ObjectId{}).hex();
  };
  for (unsigned round = 1; round <= 40; ++round) {
    const std::string a = random_tree(repo, random, round);
    const std::string b = random_tree(repo, random, round);
    Words expected;
    for (const std::string& line :
         test::lines_of(repo.git({"-c", "core.quotePath=false", "diff-tree", a, b}))) {
      expected.push_back(line.substr(15, 82) + line.substr(line.find('\t') + 1));
    }
    const Repository repository = Repository::open(repo.path());
    const Object before = repository.tree(id_from(a));
    const Object after = repository.tree(id_from(b));
    Words found;
    for (const TreeDifference& change : diff_trees(before.bytes, after.bytes)) {
      const std::string_view name = (change.before ? change.before : change.after)->name;
      found.push_back(fmt::format("{} {} {}", hex(change.before), hex(change.after), name));
    }
    EXPECT_EQ(found, expected);
  }
}

TEST(DiffTrees, IgnoresPermissionsButNotTypes) {
  const std::string entry = " a\0"s + std::string(20, 'x');
  EXPECT_THAT(diff_trees("100644" + entry, "100755" + entry), testing::IsEmpty());
  EXPECT_THAT(diff_trees("100644" + entry, "120000" + entry), testing::SizeIs(1));
}

TEST(TreeCursor, RefusesMalformedBytes) {
  const std::string id(20, 'x');
  for (const std::string& bytes : {"100644 a"s, "100644 a\0short"s, "100644 \0"s + id, "100644\0"s + id,
                                   "10x644 a\0"s + id, " a\0"s + id, "70000 a\0"s + id}) {
    EXPECT_THAT([&] { TreeCursor(bytes).next(); }, fails_with("corrupt"));
    EXPECT_THAT([&] { diff_trees("", bytes); }, fails_with("corrupt"));
  }
}

}  // namespace
}  // namespace gitapi::git
