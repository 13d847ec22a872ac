// Seeded properties over random APIs, written in every format.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "gitapi/model/presence.h"
#include "support/compare.h"

namespace gitapi::test {
namespace {

using Callables = std::vector<std::pair<std::string, std::size_t>>;  // each with its number of parameters

// `pattern` once for each parameter, with its position in the hole.
std::string each_parameter(std::size_t count, std::string_view pattern, std::string_view separator) {
  std::vector<std::string> items;
  items.reserve(count);
  for (std::size_t i = 0; i < count; ++i) items.push_back(replaced(pattern, "#", std::to_string(i)));
  return join(items, separator);
}

// One format's way to write one class, or what it has in the place of one.
struct Writer {
  std::string_view title;
  std::vector<std::string> paths;  // each gets the same text, and is a surface of its own
  std::string_view owner;          // the start of each symbol
  std::string_view opening;
  std::string_view callable;  // with the holes NAME and PARAMETERS
  std::string_view parameter;
  std::string_view separator;
  std::string_view closing;

  Files write(const Callables& callables) const {
    std::string text(opening);
    for (const auto& [name, count] : callables)
      text += replaced(replaced(callable, "NAME", name), "PARAMETERS",
                       each_parameter(count, parameter, separator));
    Files files;
    for (const std::string& path : paths) files[path] = text + std::string(closing);
    return files;
  }
};

void PrintTo(const Writer& writer, std::ostream* out) { *out << writer.title; }

std::vector<Writer> writers() {
  return {
      {"golden",
       {"v1/lib.pbtxt", "v2/lib.pbtxt"},
       "lib.",
       "path: \"lib\"\ntf_module {\n",
       "  member_method {\n    name: \"NAME\"\n"
       "    argspec: \"args=[PARAMETERS], varargs=None, keywords=None, defaults=None\"\n  }\n",
       "\\'p#\\'",
       ", ",
       "}\n"},
      {"source",
       {"src/lib/__init__.py"},
       "lib.Box.",
       "class Box:\n",
       "    def NAME(self, PARAMETERS): pass\n",
       "p#",
       ", ",
       ""},
      {"ops",
       {"core/ops.pbtxt"},
       "",
       "",
       "op {\n  name: \"NAME\"\nPARAMETERS}\n",
       "  input_arg {\n    name: \"p#\"\n    type: DT_FLOAT\n  }\n",
       "",
       ""},
      {"jvm",
       {"lib/api/jvm/lib.api", "lib/api/android/lib.api"},
       "lib.Box.",
       "public final class lib/Box {\n",
       "\tpublic final fun NAME (PARAMETERS)V\n",
       "I",
       "",
       "}\n"},
      {"klib",
       {"lib/api/lib.klib.api"},
       "lib.Box.",
       "// Klib ABI Dump\n// Targets: [js]\n// Library unique name: <lib>\nfinal class lib/Box { // "
       "lib/Box|null[0]\n",
       "    final fun NAME(PARAMETERS) // lib/Box.NAME|NAME(PARAMETERS){}[0]\n",
       "kotlin/Int",
       ", ",
       "}\n"},
      {"metalava",
       {"lib/api/current.api"},
       "lib.Box.",
       "// Signature format: 4.0\npackage lib {\n\n  public final class Box {\n",
       "    method public void NAME(PARAMETERS);\n",
       "int p#",
       ", ",
       "  }\n\n}\n"},
      {"dotnet",
       {"Lib/PublicAPI/net6.0/PublicAPI.Shipped.txt", "Lib/PublicAPI/net8.0/PublicAPI.Shipped.txt"},
       "Lib.Box.",
       "Lib.Box\n",
       "Lib.Box.NAME(PARAMETERS) -> void\n",
       "int p#",
       ", ",
       ""},
  };
}

class RandomApis : public testing::TestWithParam<Writer> {
 protected:
  using Api = std::map<std::string, std::size_t>;
  using Places = std::set<std::pair<std::string, std::string>>;  // symbol and surface
  static constexpr int kRounds = 20;

  std::size_t below(std::size_t limit) { return random_() % limit; }

  void put_any(Api& api) {
    const std::vector<std::string> words = {"Read", "Batch", "Scale", "Merge", "Graph", "Shape", "Value"};
    const std::string& first = words[below(words.size())];
    const std::string name = first + words[below(words.size())];
    api[name] = 1 + below(4);
  }

  Api random_api() {
    Api api;
    while (api.size() < 10) put_any(api);
    return api;
  }

  Api edited(Api api, int edits) {
    for (; edits > 0; --edits) {
      const auto chosen = std::next(api.begin(), static_cast<std::ptrdiff_t>(below(api.size())));
      const std::size_t how = below(3);
      if (how == 0) put_any(api);
      if (how == 1) chosen->second = 1 + chosen->second % 4;
      if (how == 2) api.erase(chosen);
    }
    return api;
  }

  Files files_of(const Api& api, bool shuffled = false) {
    Callables callables(api.begin(), api.end());
    if (shuffled) std::ranges::shuffle(callables, random_);
    return GetParam().write(callables);
  }

  // Each symbol that differs, once for each surface, worked out without gitapi.
  static std::multiset<std::string> differing(const Api& before, const Api& after) {
    Api either;
    std::ranges::set_symmetric_difference(before, after, std::inserter(either, either.end()));
    std::multiset<std::string> symbols;
    for (const auto& [name, count] : either) {
      for (std::size_t i = 0; i < GetParam().paths.size(); ++i)
        symbols.insert(std::string(GetParam().owner) + name);
    }
    return symbols;
  }

  static std::multiset<std::string> reported(const Review& review) {
    Places places;
    for (const Finding& finding : review.findings) {
      for (const Occurrence& place : finding.occurrences) {
        places.emplace(place.symbol, place.surface);
        if (!place.from.empty()) places.emplace(place.from, place.surface);
      }
    }
    std::multiset<std::string> symbols;
    for (const auto& [symbol, surface] : places) symbols.insert(symbol);
    return symbols;
  }

  // The names that a review says came, or went; a rename is both.
  static std::set<std::string> names_that(Event event, const Review& review) {
    std::set<std::string> names;
    for (const Finding& finding : review.findings) {
      if (!finding.from.empty()) names.insert(event == Event::kAdded ? finding.symbol : finding.from);
      if (is_about_whole_symbol(*finding.rule) && finding.rule->event == event) names.insert(finding.symbol);
    }
    return names;
  }

 private:
  std::mt19937 random_{1};
};

TEST_P(RandomApis, ASideAgainstItselfIsSilentInAnyOrder) {
  for (int round = 0; round < kRounds; ++round) {
    const Api api = random_api();
    const Review review = compare(files_of(api), files_of(api, true));
    EXPECT_TRUE(review.has_api);
    EXPECT_THAT(lines_of(review), testing::IsEmpty());
  }
}

TEST_P(RandomApis, NeitherOrderNorThreadsChangeAFinding) {
  for (int round = 0; round < kRounds; ++round) {
    const Api before = random_api();
    const Api after = edited(before, 6);
    EXPECT_EQ(lines_of(compare(files_of(before), files_of(after), {.jobs = 1, .plain = true})),
              lines_of(compare(files_of(before, true), files_of(after, true), {.jobs = 4})));
  }
}

TEST_P(RandomApis, SwappingSidesSwapsAddedAndRemoved) {
  for (int round = 0; round < kRounds; ++round) {
    const Api before = random_api();
    const Api after = edited(before, 6);
    const Review forward = compare(files_of(before), files_of(after));
    const Review backward = compare(files_of(after), files_of(before));
    EXPECT_EQ(names_that(Event::kAdded, forward), names_that(Event::kRemoved, backward));
    EXPECT_EQ(names_that(Event::kRemoved, forward), names_that(Event::kAdded, backward));
  }
}

TEST_P(RandomApis, AnyOneEditIsReportedAndNothingElse) {
  for (int round = 0; round < kRounds; ++round) {
    const Api before = random_api();
    const Api after = edited(before, 1);
    EXPECT_EQ(reported(compare(files_of(before), files_of(after))), differing(before, after));
  }
}

TEST_P(RandomApis, FoldingLosesNoChangeAndJoinsTheSurfaces) {
  for (int round = 0; round < kRounds; ++round) {
    const Api before = random_api();
    const Api after = edited(before, 8);
    const Review review = compare(files_of(before), files_of(after));
    EXPECT_EQ(reported(review), differing(before, after));
    for (const Finding& finding : review.findings)
      EXPECT_EQ(finding.occurrences.size(), GetParam().paths.size()) << line_of(finding);
  }
}

INSTANTIATE_TEST_SUITE_P(EveryFormat, RandomApis, testing::ValuesIn(writers()),
                         testing::PrintToStringParamName());

TEST(EveryFormat, HasAWriterOfRandomApis) {
  for (const auto& format : formats::make_formats(true)) {
    const auto is_read = [&](const Writer& writer) {
      const SharedFile file = format->read(writer.write({{"Run", 1}}).begin()->second);
      return file != nullptr && file->type != nullptr && format->filing().may_hold(writer.paths.front());
    };
    EXPECT_TRUE(std::ranges::any_of(writers(), is_read)) << format->name();
  }
}

}  // namespace
}  // namespace gitapi::test
