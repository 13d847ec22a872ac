#include "history/parameter.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gitapi/model/error.h"
#include "gitapi/model/filter.h"
#include "gitapi/model/text.h"

namespace gitapi::history {
namespace {

using ParamNames = std::set<std::string, std::less<>>;

ParamNames names_over_time(const std::vector<Review>& reviews, const std::string& param) {
  ParamNames names = {param};
  for (std::size_t known = 0; known != names.size();) {
    known = names.size();
    for (const Review& review : reviews) {
      for (const Finding& finding : review.findings) {
        if (finding.rule->event != Event::kRenamed || finding.param.empty() || !finding.before) continue;
        if (names.contains(finding.param) || names.contains(*finding.before))
          names.insert({finding.param, *finding.before});
      }
    }
  }
  return names;
}

// Of the callables that the trail names and that lie in `owner`; an empty one is the whole API.
std::vector<SpelledSignature> signatures_at(engine::Engine& engine, const Trail& trail,
                                            const ObjectId& commit, std::string_view owner) {
  std::vector<SpelledSignature> signatures;
  for (const ListedSymbol& listed : engine.list(engine.repository().commit(commit).tree).symbols) {
    if ((owner.empty() || is_within(listed.symbol, owner)) && trail.covers(listed.symbol))
      signatures.push_back(listed.signature);
  }
  return signatures;
}

// Where the finding brings, takes or hides whole signatures, those.
std::vector<SpelledSignature> signatures_of(engine::Engine& engine, const Trail& trail, const Review& review,
                                            const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  if (rule.subject == Subject::kSignature) return {finding.signature_after, finding.signature_before};
  const bool is_whole =
      (rule.subject <= Subject::kSymbol || rule.subject == Subject::kDefinition) &&
      (rule.event == Event::kAdded || rule.event == Event::kRemoved || rule.event == Event::kRenamed);
  if (!is_whole) return {};
  if (!carries_members(finding) && !finding.signature().empty()) return {finding.signature()};
  const std::optional<ObjectId>& side = rule.event == Event::kRemoved ? review.base : review.head;
  return side ? signatures_at(engine, trail, *side, finding.symbol) : std::vector<SpelledSignature>();
}

// The parameter as a signature spells it, or nothing. Every name that it passes goes into `met`.
std::string spelling_in(const std::vector<SpelledSignature>& signatures, const ParamNames& names,
                        ParamNames& met) {
  for (const SpelledSignature& signature : signatures) {
    if (signature.empty()) continue;
    for (const SignaturePiece& piece : signature.pieces()) {
      if (names.contains(piece.param)) return piece.text;
      if (!piece.param.empty()) met.emplace(piece.param);
    }
  }
  return {};
}

void add_aside(Finding& finding, const std::string& aside) {
  finding.aside.edit() += aside;
  finding.headline += aside;
}

// A swap is told of one parameter. This gives another of these names that it changed places with.
std::string swapped_with(const Finding& finding, const ParamNames& names) {
  if (!finding.rule->is(Subject::kParam, Event::kChanged) || finding.signature_before.empty() ||
      finding.signature_after.empty())
    return {};
  const auto comes_first = [&](const SpelledSignature& side, const std::string& name) -> std::optional<bool> {
    const auto params = side.params();
    const auto own = std::ranges::find(params, name, &Parameter::name);
    const auto other = std::ranges::find(params, finding.param, &Parameter::name);
    return own == params.end() || other == params.end() ? std::nullopt : std::optional(own < other);
  };
  for (const std::string& name : names) {
    const std::optional<bool> before = comes_first(finding.signature_before, name);
    const std::optional<bool> after = comes_first(finding.signature_after, name);
    if (before && after && before != after) return name;
  }
  return {};
}

}  // namespace

void keep_parameter(engine::Engine& engine, const Trail& trail, const std::string& param, const ObjectId& tip,
                    SymbolHistory& history) {
  const ParamNames names = names_over_time(history.reviews, param);
  ParamNames met;
  bool found = false;
  for (Review& review : history.reviews) {
    std::set<std::string> kept;
    for (Finding& finding : review.findings) {
      if (finding.param.empty()) {
        const std::string spelling = spelling_in(signatures_of(engine, trail, review, finding), names, met);
        if (spelling.empty()) continue;
        add_aside(finding, fmt::format(" (with {})", spelling));
      } else if (!names.contains(finding.param)) {
        met.insert(finding.param);
        const std::string passed = swapped_with(finding, names);
        if (passed.empty()) continue;
        add_aside(finding, fmt::format(" (past {})", passed));
      }
      kept.insert(finding.fingerprint);
    }
    keep_occurrences(review, [&](const Finding& finding, const Occurrence&) {
      return kept.contains(finding.fingerprint);
    });
    found |= !kept.empty();
  }
  if (found || !spelling_in(signatures_at(engine, trail, tip, ""), names, met).empty()) return;
  const std::vector<std::string> near = nearest(param, {met.begin(), met.end()});
  throw Error(fmt::format("{} has no parameter called '{}' in this range{}", history.name, param,
                          near.empty() ? "" : fmt::format("; did you mean '{}'?", near.front())));
}

}  // namespace gitapi::history
