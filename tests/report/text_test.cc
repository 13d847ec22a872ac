#include <gmock/gmock.h>

#include "gitapi/report/format.h"

namespace gitapi::report {
namespace {

using testing::HasSubstr;

constexpr RuleInfo kFunctionAdded{"function.added", Subject::kFunction, Event::kAdded, Severity::kCompatible,
                                  "new function {symbol}{signature}"};
constexpr RuleInfo kFunctionRemoved{"function.removed", Subject::kFunction, Event::kRemoved,
                                    Severity::kBreaking, "function {symbol} removed"};
constexpr RuleInfo kModuleRemoved{"module.removed", Subject::kModule, Event::kRemoved, Severity::kBreaking,
                                  "module {symbol} removed"};
constexpr RuleInfo kParamAdded{"param.added", Subject::kParam, Event::kAdded, Severity::kBreaking,
                               "{symbol}: new parameter {param}"};
constexpr RuleInfo kAttrAdded{"op_attr.added", Subject::kSetting, Event::kAdded, Severity::kCompatible,
                              "op {symbol}: new attr {param}"};

std::vector<SignaturePiece> plain_pieces(const Signature& /*signature*/, std::span<const Parameter> shown) {
  std::vector<SignaturePiece> pieces;
  for (const Parameter& param : shown)
    pieces.push_back(
        {param.name, param.default_value ? param.name + "=" + *param.default_value : param.name});
  return pieces;
}

SpelledSignature signature(std::vector<Parameter> params) {
  static constexpr Spelling kPlain{.pieces = plain_pieces};
  return {std::make_shared<Signature>(Signature{.params = std::move(params)}), &kPlain};
}

class Text : public testing::Test {
 protected:
  void add(const RuleInfo& rule, const std::vector<std::string>& symbols, const Edit& edit = {}) {
    Finding& finding = review_.findings.emplace_back(Finding{edit});
    finding.rule = &rule;
    finding.severity = rule.severity;
    for (const std::string& symbol : symbols)
      finding.occurrences.push_back({.symbol = symbol, .surface = "v2"});
    derive_from_occurrences(finding);
  }
  std::string text(const Options& options = {}) const {
    return format_named("text").render(review_, options);
  }

  Review review_;
};

TEST_F(Text, SumsUpManyAliasesAndListsThemOnRequest) {
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
    add(kFunctionAdded, {std::string("pkg.io.") + name}, {.alias_of = std::string("pkg.") + name});
  }
  add(kFunctionAdded, {"pkg.io.fresh"}, {.signature_after = signature({{"path"}})});
  EXPECT_EQ(text(),
            "  compatible  7 new names, 6 of them aliases\n"
            "                aliases in pkg.io (6)\n"
            "  compatible  new function pkg.io.fresh(path)  [v2]\n"
            "\n7 compatible; a minor change\n");
  EXPECT_THAT(text({.view = View::kVerbose}), HasSubstr("pkg.io.f, an alias of pkg.f"));
}

TEST_F(Text, TellsAnOpAndWhatItCausedTogether) {
  add(kParamAdded, {"pkg.raw_ops.Pad"}, {.param = "mode", .story = "Pad"});
  add(kFunctionRemoved, {"pkg.other"});
  add(kAttrAdded, {"Pad"}, {.param = "mode", .story = "Pad"});
  EXPECT_THAT(text(), testing::StartsWith("  compatible  op Pad: new attr mode\n"
                                          "  breaking    + pkg.raw_ops.Pad: new parameter mode  [v2]\n"
                                          "  breaking    function pkg.other removed  [v2]\n"));
}

TEST_F(Text, TellsAGroupOnceWithWhatReplacesItsMembers) {
  add(kModuleRemoved, {"pkg.old"});
  add(kFunctionRemoved, {"pkg.old.a"});
  add(kFunctionRemoved, {"pkg.old.b"}, {.replacement = {"pkg.b"}});
  review_.findings[1].part_of = review_.findings[2].part_of = review_.findings[0].fingerprint;
  EXPECT_THAT(text(), testing::StartsWith("  breaking    module pkg.old removed  [v2]\n"
                                          "                with its 2 functions: a, b\n"
                                          "                try pkg.b for b\n\n"));
}

TEST_F(Text, SaysThatAMemberIsInAnotherOverload) {
  for (const char* overload : {"(I)", "(J)"}) {
    Edit edit{.param = "#2"};
    edit.overload = overload;
    add(kParamAdded, {"pkg.scale"}, edit);
    review_.findings.back().fingerprint = overload;
  }
  review_.findings[1].part_of = review_.findings[0].fingerprint;
  EXPECT_THAT(text(), HasSubstr("with 1 related change: parameter #2 of another overload\n"));
}

TEST_F(Text, NeverHidesAFailingMemberUnderALeaderThatPasses) {
  add(kModuleRemoved, {"pkg.old"}, {.accepted = "planned"});
  add(kFunctionRemoved, {"pkg.old.a"});
  review_.findings[1].part_of = review_.findings[0].fingerprint;
  review_.verdict = Verdict{.outcome = Outcome::kFailed, .failing = {review_.findings[1].fingerprint}};
  EXPECT_THAT(text(), HasSubstr("  breaking    function pkg.old.a removed  [v2]\n"));
}

TEST_F(Text, SetsUnreleasedBreaksApart) {
  add(kFunctionRemoved, {"pkg.young"});
  review_.findings.back().unreleased = true;
  add(kFunctionAdded, {"pkg.fresh"});
  EXPECT_THAT(
      text(),
      HasSubstr("pkg.fresh  [v2]\n\n  Unreleased breaks, which pass:\n  breaking    function pkg.young"));
}

TEST_F(Text, CountsOtherNamesAndMarksWhatOnlyAMergeHas) {
  add(kFunctionRemoved, {"pkg.a", "pkg.b", "pkg.c", "pkg.c"});
  Finding& finding = review_.findings.back();
  finding.merge_only = finding.occurrences[0].merge_only = true;
  EXPECT_THAT(text(), HasSubstr("]  in part only in the merge\n"));
  finding.occurrences[0].surface = "v1";
  finding.surfaces = {"v1", "v2"};
  EXPECT_THAT(text(), HasSubstr("]  v1 only in the merge\n"));
  for (Occurrence& place : finding.occurrences) place.merge_only = true;
  EXPECT_THAT(text(), HasSubstr("]  only in the merge\n                and 2 more\n"));
}

TEST_F(Text, ShowsOnlyTheChangedPartOfALongSignature) {
  add(kParamAdded, {"pkg.conv"},
      {.param = "rate",
       .signature_before = signature({{"filters"},
                                      {"kernel"},
                                      {"strides", "(1, 1)"},
                                      {"sep", "', '"},
                                      {"bias", "True"},
                                      {"name", "None"}}),
       .signature_after = signature({{"filters"},
                                     {"kernel"},
                                     {"strides", "(1, 1)"},
                                     {"rate", "1"},
                                     {"sep", "', '"},
                                     {"bias", "True"},
                                     {"name", "None"}})});
  EXPECT_THAT(text(), HasSubstr("was (..., strides=(1, 1), sep=', ', ...)\n"));
  EXPECT_THAT(text({.color = true}),
              HasSubstr("(..., strides=(1, 1), \x1b[1;32mrate=1\x1b[m, sep=', ', ...)\n"));
}

TEST_F(Text, ShortensALongSignatureAtAParameter) {
  add(kFunctionAdded, {"pkg.f"},
      {.signature_after = signature(
           {{"first"}, {"second", "[1, 2]"}, {"third", "'a long default value'"}, {"name", "None"}})});
  EXPECT_THAT(text(), HasSubstr("pkg.f(first, second=[1, 2], ...)  [v2]"));
}

}  // namespace
}  // namespace gitapi::report
