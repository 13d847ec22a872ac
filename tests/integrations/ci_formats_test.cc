// What the formats for CI make of groups, waivers and uses.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "gitapi/report/format.h"
#include "support/process.h"

namespace gitapi::report {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr RuleInfo kDropped{.kind = "function.removed",
                            .subject = Subject::kFunction,
                            .event = Event::kRemoved,
                            .severity = Severity::kBreaking,
                            .headline = "{symbol} removed"};

class CiFormats : public testing::Test {
 protected:
  using Value = nlohmann::json;

  Finding& removal(const std::string& symbol) {
    Finding& finding = review.findings.emplace_back();
    finding.rule = &kDropped;
    finding.severity = Severity::kBreaking;
    finding.occurrences = {{.symbol = symbol, .surface = "v1", .file = "api.txt", .line = 3}};
    derive_from_occurrences(finding);
    return finding;
  }

  std::string printed(std::string_view format) const { return format_named(format).render(review, {}); }
  std::vector<std::string> annotations() const { return test::lines_of(printed("github")); }
  Value results() const { return Value::parse(printed("sarif")).at("runs").at(0).at("results"); }

  Review review;
};

TEST_F(CiFormats, AGroupIsOneEntryWithACount) {
  const std::string leader = removal("lib.old").fingerprint;
  for (const char* symbol : {"lib.old.a", "lib.old.b"}) removal(symbol).part_of = leader;
  EXPECT_THAT(annotations(), ElementsAre(HasSubstr("With 2 related changes: a, b.")));
  EXPECT_EQ(results().size(), 1U);
  EXPECT_EQ(Value::parse(printed("gitlab")).size(), 1U);
  EXPECT_THAT(printed("junit"), HasSubstr(R"(tests="1" failures="1")"));
}

TEST_F(CiFormats, AMemberThatFailsIsNotHiddenByALeaderThatPasses) {
  removal("lib.old").unreleased = true;
  const std::string leader = review.findings.front().fingerprint;
  removal("lib.old.a").part_of = leader;
  EXPECT_THAT(annotations(),
              ElementsAre(StartsWith("::notice"), AllOf(StartsWith("::error"), HasSubstr("lib.old.a"))));
}

TEST_F(CiFormats, AnUnreleasedBreakIsSaidToPass) {
  removal("lib.fresh").unreleased = true;
  EXPECT_THAT(annotations(), ElementsAre(AllOf(StartsWith("::notice"), HasSubstr("passes"))));
  EXPECT_EQ(results().at(0).at("level"), "note");
  EXPECT_EQ(Value::parse(printed("gitlab")).at(0).at("severity"), "info");
  EXPECT_THAT(printed("junit"), HasSubstr("<skipped message=\"Unreleased\"/>"));
}

TEST_F(CiFormats, UsesAreShownAtTheirOwnLines) {
  Finding& finding = removal("lib.f");
  finding.stability = Stability::kExperimental;
  finding.uses = {{.file = "app.py", .line = 7},
                  {.file = "app.py", .line = 9, .fixed = true},
                  {.file = "a.ipynb", .line = 4, .cell = 2}};
  review.unjudged = {{.file = "odd.py", .line = 5, .advice = "its arguments are unpacked"}};
  EXPECT_THAT(annotations(),
              ElementsAre(StartsWith("::warning file=odd.py,line=5,"),
                          AllOf(StartsWith("::error file=app.py,line=7,"), Not(HasSubstr("If intended"))),
                          StartsWith("::notice file=app.py,line=9,"),
                          AllOf(StartsWith("::error file=a.ipynb,line=4,"), HasSubstr("In cell 2."))));
  EXPECT_THAT(printed("junit"), HasSubstr("At app.py:7"));
  EXPECT_EQ(Value::parse(printed("gitlab")).at(1).at("location").at("lines").at("begin"), 7);

  const auto identity = [&](int at) { return results().at(at).at("partialFingerprints"); };
  const Value first = identity(0);
  EXPECT_NE(first, identity(1));
  finding.uses.front().line = 8;
  EXPECT_EQ(identity(0), first);
}

TEST_F(CiFormats, TheGateShowsABreakAtItsApiFileAsWellAsAtItsUses) {
  Finding& finding = removal("lib.f");
  finding.uses = {{.file = "app.py", .line = 7}};
  review.verdict.emplace();
  EXPECT_THAT(annotations(), ElementsAre(HasSubstr(" file=" + finding.occurrences.front().file + ","),
                                         HasSubstr(" file=app.py,line=7,"), StartsWith("API check")));
}

TEST_F(CiFormats, TheyTellTheDeclarationAndWhomItAffects) {
  Finding& finding = removal("lib.Cart.add");
  finding.occurrences.front().shown = "fun add(item: Item)";
  finding.affects = {.binaries = true};
  for (const char* format : {"github", "sarif", "gitlab", "junit"}) {
    EXPECT_THAT(printed(format), AllOf(HasSubstr("fun add(item: Item)"), HasSubstr("Affects"))) << format;
  }
}

TEST_F(CiFormats, AFindingIsPlacedInTheSourceThatTheChangeHas) {
  Occurrence& place = removal("lib.Cart.add").occurrences.front();
  place.source_file = "Cart.kt";
  place.source_line = 12;
  place.side = Side::kAfter;
  EXPECT_THAT(annotations(), ElementsAre(HasSubstr(" file=Cart.kt,line=12,")));
  place.side = Side::kBefore;
  EXPECT_THAT(annotations(), ElementsAre(HasSubstr(" file=" + place.file + ",")));
}

TEST_F(CiFormats, JunitHasOnlyTheAttributesOfTheUsualSchema) {
  removal("lib.f");
  EXPECT_THAT(
      printed("junit"),
      AllOf(HasSubstr(R"(<testsuites name="gitapi" tests="1" failures="1" errors="0">)"),
            HasSubstr(R"(errors="0" skipped="0">)"), Not(HasSubstr(" file=")), Not(HasSubstr(" line="))));
}

TEST_F(CiFormats, SarifLeavesTheCategoryToTheUpload) {
  EXPECT_FALSE(Value::parse(printed("sarif")).at("runs").at(0).contains("automationDetails"));
}

TEST_F(CiFormats, SarifDoublesBraces) {
  removal("lib.f").message = "The default is now {0} and not {}";
  EXPECT_THAT(results().at(0).at("message").at("text").get<std::string>(),
              StartsWith("The default is now {{0}} and not {{}}."));
}

TEST_F(CiFormats, SarifTellsOfAcceptanceWhereCodeScanningReadsIt) {
  removal("lib.f").accepted = "It was never used";
  EXPECT_EQ(results().at(0).at("level"), "note");
  EXPECT_THAT(results().at(0).at("message").at("text").get<std::string>(), StartsWith("(Accepted) "));
}

}  // namespace
}  // namespace gitapi::report
