#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/review.h"

// What the reports for people say in the same way. The results still need escaping.
namespace gitapi::report {

using Findings = std::vector<const Finding*>;

Findings findings_of(const Review& review);

// "1 file", "2 files".
std::string counted(std::size_t count, std::string_view one, std::string_view many = {});

// "1 breaking, 2 docs".
std::string counts_of(const Summary& summary);

// The counts, or why there are none: "no changes" would be untrue of a file that was not read.
std::string total_of(const Review& review, bool filtered);

// "a, b and c".
std::string in_words(std::vector<std::string> items);

// "a, b and 3 more".
std::string list_of(std::vector<std::string> names, std::size_t most);

// The names that a finding reaches besides its own symbol. A member counts once for a class that is
// re-exported.
std::vector<std::string> other_names(const Finding& finding);

// "and NAME" for one other name, "and 355 more" for several, or nothing.
std::string other_places(const Finding& finding);

// "v1 v2", or nothing where the symbol says it all.
std::string surfaces_text(const Finding& finding, bool in_full = false);

// Why a finding is risky, where its kind alone does not say; a clause.
std::string_view doubt_of(const Finding& finding);

// "only in the merge", and on which surfaces or "in part" where a parent had the rest.
std::string merge_note(const Finding& finding);

// "binaries and source on js": whom a change to a compiled library breaks.
std::string affects_text(const Finding& finding);

// A definition is one thing on every surface, but each language names and hides it in its own way.
bool differs_by_language(const Finding& finding);
bool is_about_definition(const Finding& finding);
inline bool changes_parameters(const Finding& finding) { return finding.rule->is_about_parameters(); }

// Its headline says what took its place, as that of a move does.
inline bool names_its_replacement(const Finding& finding) {
  return !finding.replacement.empty() && finding.wording.find("{replacement}") != std::string_view::npos;
}

// A new module, class, function, method or attribute.
bool is_new_name(const Finding& finding);

// The module that holds the symbol or its class; all definitions share one.
std::string_view module_of(const Finding& finding, const Occurrence& place);
inline std::string_view module_of(const Finding& finding) {
  return module_of(finding, finding.occurrences.front());
}

}  // namespace gitapi::report
