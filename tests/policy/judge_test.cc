#include <gmock/gmock.h>

#include "gitapi/policy/waivers.h"

namespace gitapi::policy {
namespace {

const RuleInfo kRemoved{.kind = "function.removed",
                        .subject = Subject::kFunction,
                        .event = Event::kRemoved,
                        .headline = "{symbol} removed"};
const RuleInfo kRenamed{.kind = "symbol.renamed", .event = Event::kRenamed, .headline = "{from} renamed"};

Policy policy_of(std::string_view text) {
  return parse(text, "p.toml", {"function.removed", "symbol.renamed"});
}

Change change(const std::string& symbol, const std::string& from = "") {
  return {.edit = {.rule = from.empty() ? &kRemoved : &kRenamed, .severity = Severity::kBreaking},
          .place = {.symbol = symbol, .from = from}};
}

Change judged(std::string_view policy, Change subject) {
  EXPECT_TRUE(judge(policy_of(policy), subject));
  return subject;
}

Finding finding(const std::vector<std::string>& symbols, Severity severity = Severity::kBreaking,
                Stability stability = Stability::kStable) {
  Finding result;
  result.rule = &kRemoved;
  result.severity = severity;
  for (const auto& symbol : symbols) result.occurrences.push_back({.symbol = symbol, .stability = stability});
  derive_from_occurrences(result);
  return result;
}

Outcome outcome(std::string_view policy, const Finding& only) {
  return decide(policy_of(policy).gate, {.findings = {only}}).outcome;
}

TEST(Judge, APatternCoversWhatIsInsideButNotANamesake) {
  const char* policy = "symbols.experimental = ['m.labs']";
  EXPECT_EQ(judged(policy, change("m.labs.f")).place.stability, Stability::kExperimental);
  EXPECT_EQ(judged(policy, change("m.labsolute")).place.stability, Stability::kStable);
}

TEST(Judge, InternalWinsOverExperimental) {
  EXPECT_EQ(judged("symbols = {experimental = ['m'], internal = ['m.f']}", change("m.f")).place.stability,
            Stability::kInternal);
}

TEST(Judge, ARenameIsJudgedByItsOldName) {
  const Policy policy = policy_of("symbols.ignored = ['m.hidden']");
  Change into = change("m.hidden.f", "m.f");
  Change out_of = change("m.f", "m.hidden.f");
  EXPECT_TRUE(judge(policy, into));
  EXPECT_FALSE(judge(policy, out_of));
}

TEST(Judge, SoIsWhatLiesInARenamedClass) {
  std::vector<Change> changes = {change("m.hidden.C", "m.C"), change("m.hidden.C.f"), change("m.hidden.g")};
  judge_all(policy_of("symbols.ignored = ['m.hidden']"), changes);
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(changes[1].place.symbol, "m.hidden.C.f");
}

TEST(Judge, SetsTheSeverityOfOneKind) {
  const char* policy = "severity.function.removed = 'risky'";
  EXPECT_EQ(judged(policy, change("m.f")).edit.severity, Severity::kRisky);
  EXPECT_EQ(judged(policy, change("m.g", "m.f")).edit.severity, Severity::kBreaking);
}

TEST(Judge, AcceptsOnlyTheSymbolAndKindNamed) {
  const char* policy = "accept = [{symbol = 'm.f', kind = 'function.removed', reason = 'why'}]";
  EXPECT_EQ(judged(policy, change("m.f")).edit.accepted, "why");
  EXPECT_FALSE(judged(policy, change("m.f.g")).edit.accepted);
  EXPECT_FALSE(judged(policy, change("m.g", "m.f")).edit.accepted);
}

TEST(Accept, AFingerprintSurvivesANewFirstSymbol) {
  const Policy policy{
      .accepted_fingerprints = {{.fingerprint = finding({"m.b"}).fingerprint, .reason = "why"}}};
  Review review{.findings = {finding({"m.a", "m.b"}), finding({"m.c"})}};
  accept_listed(policy, review, {});
  EXPECT_EQ(review.findings[0].accepted, "why");
  EXPECT_THAT(decide({}, review).failing, testing::ElementsAre(review.findings[1].fingerprint));
}

TEST(Accept, AFingerprintAcceptsWhatFollowsAndNotWhatIsShownWithIt) {
  Review review{.findings = {finding({"m.a"}), finding({"m.b"}), finding({"m.c"}), finding({"m.d"})}};
  const std::string leader = review.findings[0].fingerprint;
  for (Finding& member : std::span(review.findings).subspan(1)) member.part_of = leader;
  review.findings[2].follows = {leader};
  review.findings[3].follows = {leader, review.findings[1].fingerprint};
  accept_named({}, review, {"m.a"}, "why", {});
  EXPECT_FALSE(review.findings[2].accepted);
  accept_named({}, review, {leader}, "why", {});
  EXPECT_FALSE(review.findings[1].accepted);
  EXPECT_TRUE(review.findings[2].accepted);
  EXPECT_FALSE(review.findings[3].accepted);
}

TEST(Accept, AParametersRenameAndItsRemovalAcceptEachOther) {
  const RuleInfo added{.kind = "param.added", .subject = Subject::kParam, .event = Event::kAdded};
  const RuleInfo removed{.kind = "param.removed", .subject = Subject::kParam, .event = Event::kRemoved};
  const RuleInfo renamed{.kind = "param.renamed", .subject = Subject::kParam, .event = Event::kRenamed};
  const auto of = [](const Edit& edit) {
    Finding result;
    static_cast<Edit&>(result) = edit;
    result.occurrences = {{.symbol = "m.f"}};
    derive_from_occurrences(result);
    return result;
  };
  const Finding rename = of({.rule = &renamed, .param = "b", .before = "a", .after = "b"});
  const Finding removal = of({.rule = &removed, .param = "a", .before = "a"});
  const auto accepted = [&](const Finding& stored, Review review) {
    accept_listed({.accepted_fingerprints = {{.fingerprint = stored.fingerprint, .reason = "why"}}}, review,
                  std::array{&added, &removed, &renamed});
    return std::ranges::count(review.findings, "why", &Finding::accepted);
  };
  EXPECT_EQ(accepted(removal, {.findings = {rename}}), 1);
  EXPECT_EQ(accepted(rename, {.findings = {removal, of({.rule = &added, .param = "b", .after = "b"})}}), 2);
  EXPECT_EQ(accepted(rename, {.findings = {removal, of({.rule = &added, .param = "c", .after = "c"})}}), 0);
}

TEST(Accept, AMaintainerWaivesOnlyWhatFails) {
  Review review{.findings = {finding({"m.a"}), finding({"m.b"}), finding({"m.c"}, Severity::kRisky)}};
  EXPECT_THAT(accept_named({}, review, {"m.a", "m.c"}, "one", {}).idle, testing::ElementsAre("m.c"));
  accept_failing({}, review, "all");
  EXPECT_EQ(review.findings[0].accepted, "one");
  EXPECT_EQ(review.findings[1].accepted, "all");
  EXPECT_FALSE(review.findings[2].accepted);
}

TEST(Decide, FailsAtOrAboveBothLevels) {
  const Finding experimental = finding({"m.f"}, Severity::kBreaking, Stability::kExperimental);
  const Finding risky = finding({"m.f"}, Severity::kRisky);
  EXPECT_EQ(outcome("", finding({"m.f"})), Outcome::kFailed);
  EXPECT_EQ(outcome("", experimental), Outcome::kPassed);
  EXPECT_EQ(outcome("", risky), Outcome::kPassed);
  EXPECT_EQ(outcome("gate.stability = 'experimental'", experimental), Outcome::kFailed);
  EXPECT_EQ(outcome("gate.fail_on = 'risky'", risky), Outcome::kFailed);
  EXPECT_EQ(outcome("gate.fail_on = 'never'", finding({"m.f"})), Outcome::kPassed);
}

TEST(Decide, NeverPassesWhatItCouldNotSeeButLetsARepairThrough) {
  EXPECT_EQ(decide({}, {.diagnostics = {{.side = Side::kAfter}}}).outcome, Outcome::kIncomplete);
  EXPECT_EQ(decide({}, {.has_api = false}).outcome, Outcome::kIncomplete);
  EXPECT_EQ(decide({}, {.diagnostics = {{.side = Side::kBefore}}}).outcome, Outcome::kPassed);
  EXPECT_EQ(decide({}, {.diagnostics = {{.level = Diagnostic::Level::kWarning}}}).outcome, Outcome::kPassed);
}

}  // namespace
}  // namespace gitapi::policy
