#include <gmock/gmock.h>

#include <random>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/policy/policy.h"
#include "support/temp_folder.h"

namespace gitapi::policy {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

Policy parsed(std::string_view text) {
  return parse(text, "p.toml", {"function.removed", "op.docs_changed", "param.default_changed"});
}

std::string refusal(std::string_view text) {
  try {
    parsed(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

std::string stored_file() {
  return test::read_file(GITAPI_SOURCE_DIR "/tests/policy/fixtures/version-1.toml");
}

std::string repeated(std::string_view part, int times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

void expect_stored_values(const Policy& policy) {
  EXPECT_EQ(policy.gate.fail_on, Severity::kRisky);
  EXPECT_EQ(policy.gate.stability, Stability::kExperimental);
  EXPECT_EQ(policy.gate.label, "break-is-fine");
  EXPECT_THAT(policy.severities, ElementsAre(Pair("op.docs_changed", Severity::kCompatible),
                                             Pair("param.default_changed", Severity::kBreaking)));
  EXPECT_THAT(policy.experimental, ElementsAre("shop.labs", "shop.labs.*"));
  EXPECT_THAT(policy.internal, ElementsAre("shop.*.impl", "shop.*.impl.*"));
  EXPECT_THAT(policy.ignored, ElementsAre("shop.testing.*"));
  EXPECT_THAT(policy.keyword_only, ElementsAre("shop.kernels.*"));
  EXPECT_THAT(policy.pinned_folders, ElementsAre("api/golden"));
  EXPECT_THAT(policy.excluded_folders, ElementsAre("api/golden/old"));
  ASSERT_EQ(policy.accepted_fingerprints.size(), 1U);
  EXPECT_TRUE(policy.accepted_fingerprints[0].accepts_the_same({.fingerprint = "0123456789abcdef"}));
  EXPECT_EQ(policy.accepted_fingerprints[0].reason, "Announced in 2.3");
  ASSERT_EQ(policy.accepted_symbols.size(), 1U);
  EXPECT_TRUE(
      policy.accepted_symbols[0].accepts_the_same({.symbol = "shop.legacy_*", .kind = "function.removed"}));
  EXPECT_EQ(policy.accepted_symbols[0].reason, "Retired with the café API");
}

TEST(PolicyFile, OpensVersionOne) { expect_stored_values(parsed(stored_file())); }

TEST(PolicyFile, ReadsTheSameWhenSavedOnWindows) {
  expect_stored_values(parsed("\xEF\xBB\xBF" + replaced(trimmed(stored_file()), "\n", "\r\n")));
}

TEST(PolicyFile, EmptyIsTheDefault) {
  for (const char* text : {"", "\xEF\xBB\xBF", "version = 1\n"}) {
    EXPECT_EQ(parsed(text).gate.fail_on, Severity::kBreaking);
    EXPECT_EQ(parsed(text).gate.label, "api-break-approved");
  }
}

TEST(PolicyFile, NeverFailsWhenToldSo) { EXPECT_FALSE(parsed("gate.fail_on = 'never'").gate.fail_on); }

TEST(PolicyFile, TakesFoldersAsPeopleTypeThem) {
  EXPECT_THAT(parsed("folders.pinned = ['./a/', '/b//c']").pinned_folders, ElementsAre("a", "b/c"));
}

TEST(PolicyFile, ReadsNamesReleasesAndWhatToRecord) {
  const Policy policy = parsed(R"(
      names = {prefixes = {'shop.' = 's.'}, surfaces = {v1 = 'Shop 1'}}
      releases.tag_prefix = 'core-'
      record = {packages = ['shop'], output = './api/', exclude = ['shop.tests'], paths = []})");
  EXPECT_THAT(policy.naming.prefixes, ElementsAre(Pair("shop", "s")));
  EXPECT_THAT(policy.naming.surfaces, ElementsAre(Pair("v1", "Shop 1")));
  EXPECT_EQ(policy.tag_prefix, "core-");
  EXPECT_THAT(policy.record.packages, ElementsAre("shop"));
  EXPECT_EQ(policy.record.output, "api");
  EXPECT_THAT(policy.record.exclude, ElementsAre("shop.tests"));
  EXPECT_TRUE(policy.record.paths);
  EXPECT_FALSE(parsed("[record]").record.paths);
}

TEST(PolicyFile, BindsBothPythonReadersByEitherTable) {
  const Policy shared = parsed("python = {packages = ['shop'], paths = ['lib'], exclude = ['shop.gui']}");
  EXPECT_THAT(shared.record.packages, ElementsAre("shop"));
  EXPECT_EQ(shared.record.paths, shared.python.paths);
  EXPECT_THAT(shared.record.exclude, ElementsAre("shop.gui"));

  const Policy both = parsed(R"(
      record = {packages = ['fast'], paths = [], exclude = ['fast.gpu']}
      python = {packages = ['shop'], paths = ['lib'], exclude = ['shop.gui']})");
  EXPECT_THAT(both.record.packages, ElementsAre("fast"));
  EXPECT_EQ(both.record.paths, std::vector<std::string>());
  EXPECT_EQ(both.python, (PythonScope{{{"shop", "fast"}}, {{"lib"}}, {}, {"shop.gui", "fast.gpu"}}));
}

TEST(PolicyFile, TellsNoPythonPackagesFromNoneNamed) {
  EXPECT_FALSE(parsed("[python]\n[record]").python.packages);
  const Policy off = parsed("python.packages = []\nrecord.packages = ['shop']");
  EXPECT_EQ(off.python.packages, std::vector<std::string>());
  EXPECT_THAT(off.record.packages, ElementsAre("shop"));
}

TEST(PolicyFile, NamesTheLineAndTheMistake) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"version = 1\n[gaet]", "p.toml:2: unknown key 'gaet'; did you mean 'gate'?"},
      {"[gate]\n\nfail-on = 'risky'", "p.toml:3: unknown key 'fail-on'; did you mean 'fail_on'?"},
      {"\nfail_on = 'risky'", "p.toml:2: 'fail_on' belongs under [gate]"},
      {"[gate]\nfail_on = 'braking'", "p.toml:2: unknown value 'braking'; did you mean 'breaking'?"},
      {"[gate]\nstability = 'all'", "expected one of: stable, experimental, internal"},
      {"[gate]\nlabel = 3", "p.toml:2: 'label' takes text in quotes"},
      {"[severity]\nfunction.remove = 'docs'",
       ":2: unknown kind 'function.remove'; did you mean 'function.removed'"},
      {"[severity]\nfunction.removed = 'docs'\n'function.removed' = 'risky'", "is set twice"},
      {"[symbols]\nignored = 'a'", "p.toml:2: 'ignored' takes a list"},
      {"[symbols]\nignored = ['']", "empty pattern"},
      {"[folders]\npinned = ['api\\v1']", "p.toml:2: a backslash"},
      {"[folders]\npinned = [\"api\\tools\"]", "p.toml:2: a backslash"},
      {"[folders]\nexclude = ['a']", "did you mean 'excluded'?"},
      {"[names.prefixes]\na.b = 'c'", "p.toml:2: a name with a dot in it needs quotes"},
      {"[names.prefixes]\na = '.'", "p.toml:2: an empty name"},
      {"[accept]\nsymbol = 'a'", "write [[accept]]"},
      {"\n[[accept]]\nsymbol = 'a'\nreason = ' '", "p.toml:2: [[accept]] needs a 'reason'"},
      {"[[accept]]\nreason = 'r'", "either a 'fingerprint' or a 'symbol'"},
      {"[[accept]]\nfingerprint = 'abc'\nreason = 'r'", "p.toml:2: a fingerprint is 16"},
      {"version = 2\n[later]", "p.toml:1: policy version 2 is newer"},
      {"version = '1'", "write version = 1"},
      {"version = 1\nlabel = oops", "p.toml:2: not valid TOML"},
      {"version = 1\n<<<<<<< HEAD\n", "p.toml:2: it has merge conflict markers"},
      {std::string("\xFF\xFEv\0e\0", 6), "UTF-16"},
      {std::string("\0v\0e", 4), "UTF-16"},
      {"# caf\xE9 au lait\n", "utf-8"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message)) << text;
}

TEST(PolicyFile, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(refusal(std::string(kMaxPolicyBytes + 1, '#')), HasSubstr("larger than 1 MiB"));
  for (const std::string& text : {"a = " + repeated("[", 200'000), "a = " + repeated("{a=", 200'000),
                                  repeated("a.", 400'000) + "a = 1", "[" + repeated("','.", 200'000) + "a]",
                                  "a = '''x''''\n" + repeated("\"\\\"\".", 100'000) + "a = 1"}) {
    EXPECT_THAT(refusal(text), HasSubstr("nested more than 64 deep")) << text.substr(0, 20);
  }
}

TEST(PolicyFile, DotsInTextAndCommentsAreNotNesting) {
  const std::string dots = repeated(".[", 200);
  EXPECT_EQ(parsed("# " + dots + "\ngate.label = '" + dots + "'").gate.label, dots);
}

TEST(PolicyFile, AnyDamageGivesAPolicyOrAMessageWithItsPlace) {
  const std::string clean = stored_file();
  const std::string_view marks = "[]{}\"'=.,#\n\\ 0-:\xC3";
  std::mt19937 random(7);
  for (int round = 0; round < 5000; ++round) {
    std::string text = clean.substr(0, 1 + random() % clean.size());
    for (int edit = 0; edit < 3; ++edit) text[random() % text.size()] = marks[random() % marks.size()];
    EXPECT_THAT(refusal(text), testing::AnyOf("accepted", testing::StartsWith("p.toml:")));
  }
}

}  // namespace
}  // namespace gitapi::policy
