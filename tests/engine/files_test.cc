// Files as people really save them, and as they really break.
#include <gmock/gmock.h>

#include <filesystem>
#include <functional>

#include "gitapi/model/text.h"
#include "support/api_text.h"
#include "support/compare.h"
#include "support/test_repo.h"

namespace gitapi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Files clean_files() {
  return {{"v1/lib.pbtxt", module_golden("lib", {"LIMIT: int", "f(x)", "größe(x)"})},
          {"base_api/api_def_Clip.pbtxt",
           "op {\n  graph_op_name: \"Clip\"\n  description: <<END\nOne.\nTwo.\nEND\n}\n"},
          {"ops/ops.pbtxt",
           "op {\n  name: \"Clip\"\n  input_arg {\n    name: \"x\"\n    type: DT_FLOAT\n  }\n}\n"}};
}

using Rewrite = std::function<std::string(const std::string&)>;

TEST(SavedFiles, AnotherSpellingIsCosmeticAndHidesNoChange) {
  const std::map<std::string, Rewrite> spellings = {
      {"CRLF", [](const std::string& text) { return replaced(text, "\n", "\r\n"); }},
      {"byte-order mark", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
      {"comments",
       [](const std::string& text) { return "# note: <<draft\n" + replaced(text, "{\n", "{  # }\n"); }},
      {"tabs", [](const std::string& text) { return replaced(text, "  ", "\t"); }},
      {"colons", [](const std::string& text) { return replaced(text, " {", ": {"); }},
      {"one-line blocks",
       [](const std::string& text) { return replaced(replaced(text, "\n    ", " "), "{\n", "{ "); }},
      {"no last line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }}};
  for (const auto& [name, rewrite] : spellings) {
    Files saved = clean_files();
    for (auto& [path, text] : saved) text = rewrite(text);
    const Review review = compare(clean_files(), saved);
    EXPECT_THAT(lines_of(review), IsEmpty()) << name;
    EXPECT_EQ(review.files.size(), 3) << name;
    for (const ChangedFile& file : review.files) EXPECT_TRUE(file.cosmetic) << name << ": " << file.path;

    saved["v1/lib.pbtxt"] = rewrite(module_golden("lib", {"f(x)", "LIMIT: int"}));
    EXPECT_THAT(lines_of(compare(clean_files(), saved)), ElementsAre("breaking function.removed lib.größe"))
        << name;
  }
}

TEST(BrokenFiles, NameTheirCauseAndRemoveNothing) {
  const std::map<std::string, Rewrite> damages = {
      {"conflict",
       [](const std::string& text) { return "<<<<<<< ours\n" + text + "=======\n>>>>>>> theirs\n"; }},
      {"truncated", [](const std::string& text) { return text.substr(0, text.size() - 2); }},
      {"empty", [](const std::string&) { return ""; }},
      {"UTF-16",
       [](const std::string& text) { return "\xFF\xFE" + replaced(text, "p", std::string("p\0", 2)); }},
      {"LFS", [](const std::string&) {
         return "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
       }}};
  for (const auto& [cause, damage] : damages) {
    for (const auto& [path, text] : clean_files()) {
      Files broken = clean_files();
      broken[path] = damage(text);
      for (const Side side : {Side::kAfter, Side::kBefore}) {
        const Review review =
            side == Side::kAfter ? compare(clean_files(), broken) : compare(broken, clean_files());
        EXPECT_THAT(review.findings, IsEmpty()) << cause << " " << path;
        EXPECT_FALSE(summarize(review).complete);
        ASSERT_EQ(review.diagnostics.size(), 1) << cause << " " << path;
        EXPECT_EQ(review.diagnostics[0].file, path);
        EXPECT_EQ(review.diagnostics[0].side, side);
        EXPECT_THAT(review.diagnostics[0].message, HasSubstr(cause));
        EXPECT_FALSE(review.files.at(0).cosmetic);
      }
    }
  }
}

TEST(BrokenFiles, EveryTruncationOfAGoldenIsADiagnostic) {
  const std::string text = module_golden("lib", {"f(x)"});
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    const Review review = compare({{"v1/lib.pbtxt", text}}, {{"v1/lib.pbtxt", text.substr(0, size)}});
    EXPECT_THAT(review.findings, IsEmpty()) << size;
    EXPECT_FALSE(summarize(review).complete) << size;
  }
}

TEST(BrokenFiles, AnOpThatMovesIntoABrokenFileIsNotRemoved) {
  const std::string keep = api_def("Keep", "Stays.");
  const Review review =
      compare({{"base_api/a.pbtxt", api_def("Clip", "Limits.")}, {"base_api/k.pbtxt", keep}},
              {{"base_api/b.pbtxt", "op { graph_op_name: \"Clip\" oops"}, {"base_api/k.pbtxt", keep}});
  EXPECT_THAT(lines_of(review), ElementsAre("error base_api/b.pbtxt:1"));
}

TEST(BrokenFiles, AnUnchangedBaseThatIsNeededMakesTheReviewIncomplete) {
  Files before = {{"base_api/api_def_Clip.pbtxt", "op { graph_op_name: \"Clip\" oops"},
                  {"python_api/api_def_Clip.pbtxt", api_def("Clip", "One.")}};
  Files after = before;
  after["python_api/api_def_Clip.pbtxt"] = api_def("Clip", "Two.");
  EXPECT_THAT(lines_of(compare(before, after)), ElementsAre("error base_api/api_def_Clip.pbtxt:1"));
}

TEST(BrokenFiles, ThatAlsoMovedAreNotRemoved) {
  const Files before = {{"v1/lib.pbtxt", module_golden("lib", {"f(x)"})}};
  for (const char* text : {"", "\xFF\xFEp", "version https://git-lfs.github.com/spec/v1\n"}) {
    EXPECT_THAT(lines_of(compare(before, {{"v9/lib.pbtxt", text}})), ElementsAre("error v9/lib.pbtxt:1"));
  }
}

TEST(SavedFiles, ALeftoverCopyOfAGoldenHidesNoChangeAndMakesNone) {
  const std::string old_text = module_golden("lib", {"f(x)", "g(x)"});
  const std::string new_text = module_golden("lib", {"f(x)"});
  const Files before = {{"v1/lib.pbtxt", old_text}};
  for (const std::string copy : {"v1/lib.orig.pbtxt", "v1/lib_old.pbtxt"}) {
    const std::string warning = "warning " + copy + ":1";
    EXPECT_THAT(lines_of(compare(before, {{"v1/lib.pbtxt", new_text}, {copy, old_text}})),
                ElementsAre("breaking function.removed lib.g", warning));
    const Files with_copy = {{"v1/lib.pbtxt", old_text}, {copy, new_text}};
    EXPECT_THAT(lines_of(compare(before, with_copy)), ElementsAre(warning));
    EXPECT_THAT(lines_of(compare(with_copy, before)), IsEmpty());
  }
  const Review undecided =
      compare({{"v1/b.pbtxt", old_text}}, {{"v1/a.pbtxt", old_text}, {"v1/b.pbtxt", new_text}});
  EXPECT_FALSE(summarize(undecided).complete);
}

TEST(BrokenFiles, ASymlinkIsNoRemoval) {
  TestRepo repo;
  repo.write("v1/lib.pbtxt", module_golden("lib", {"f(x)"}));
  repo.commit("Add");
  repo.remove("v1/lib.pbtxt");
  std::filesystem::create_symlink("../elsewhere", repo.path("v1/lib.pbtxt"));
  const ObjectId commit = ObjectId::from_hex(repo.commit("Link")).value();
  git::Repository repository = git::Repository::open(repo.path());
  const Review review = engine::Engine(repository, {}).show(commit);
  EXPECT_THAT(lines_of(review), ElementsAre("error v1/lib.pbtxt:1"));
  EXPECT_THAT(review.diagnostics[0].message, HasSubstr("symbolic link"));
}

TEST(Surfaces, TakeAsMuchOfTheirPathAsTellsThemApart) {
  const Files before = {{"one/api/v1/a.pbtxt", module_golden("a", {})},
                        {"two/api/v1/b.pbtxt", module_golden("b", {})},
                        {"one/api/v2/a.pbtxt", module_golden("a", {})},
                        {"data/v2/graph.pbtxt", "node {}"}};
  Files after = before;
  after["one/api/v1/a.pbtxt"] = after["one/api/v2/a.pbtxt"] = module_golden("a", {"f(x)"});
  EXPECT_THAT(compare(before, after).findings.at(0).surfaces, ElementsAre("one/api/v1", "v2"));
}

TEST(Surfaces, ThePolicyPinsAndLeavesOutFolders) {
  const Files after = {{"a/v1/a.pbtxt", module_golden("a", {})}, {"b/v1/b.pbtxt", module_golden("b", {})}};
  engine::Settings pinned;
  pinned.policy.pinned_folders = {"a"};
  EXPECT_THAT(lines_of(compare({}, after, pinned)), ElementsAre("compatible module.added a"));
  engine::Settings excluded;
  excluded.policy.excluded_folders = {"a"};
  EXPECT_THAT(lines_of(compare({}, after, excluded)), ElementsAre("compatible module.added b"));
}

TEST(Fingerprints, SurviveLineShiftsAndFurtherOccurrences) {
  const auto layer = [](const std::string& name, const std::vector<std::string>& lineage,
                        const std::string& method) { return class_golden("lib." + name, lineage, {method}); };
  Files before = {{"v1/lib.-layer.pbtxt", layer("Layer", {"lib.impl.Layer"}, "call(self, x)")}};
  Files after = {{"v1/lib.-layer.pbtxt", layer("Layer", {"lib.impl.Layer"}, "call(self)")}};
  // Users store this value.
  const std::string stored = "168700a2c16e709e";
  EXPECT_EQ(compare(before, after).findings.at(0).fingerprint, stored);

  before["v2/lib.-dense.pbtxt"] = layer("Dense", {"lib.impl.Dense", "lib.impl.Layer"}, "call(self, x)");
  after["v2/lib.-dense.pbtxt"] = layer("Dense", {"lib.impl.Dense", "lib.impl.Layer"}, "call(self)");
  after["v1/lib.-layer.pbtxt"].insert(0, "\n\n");
  const Review wider = compare(before, after);
  ASSERT_EQ(wider.findings.size(), 1);
  EXPECT_EQ(wider.findings[0].fingerprint, stored);
}

}  // namespace
}  // namespace gitapi::test
