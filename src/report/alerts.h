#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gitapi/model/review.h"

// What the formats for CI say in the same way. The results still need escaping.
namespace gitapi::report {

// The review's own, or the default one where it has no verdict.
const Gate& gate_of(const Review& review);

// An error fails the gate; a warning may hurt somebody but passes.
enum class Alarm { kNote, kWarning, kError };
Alarm alarm_of(const Review& review, const Finding& finding);
Alarm alarm_of(const Diagnostic& diagnostic);

// The message, the witness, what to use instead, and how far it reaches: one line each.
std::vector<std::string> lines_of(const Finding& finding);
std::string sentence_of(const Diagnostic& diagnostic);

// "API check failed", and the sentence that says why, which is empty where `baseline_note` says it all.
// What accepts the failing findings.
std::string accept_command(const Verdict& verdict);
std::string verdict_title(const Verdict& verdict);
std::string verdict_reason(const Review& review, const Verdict& verdict);

// The findings that pass `test`, less those that are told with a leader which passes it too.
std::vector<const Finding*> entries_where(const Review& review,
                                          const std::function<bool(const Finding&)>& test);

inline constexpr const char* kNoApiFiles = "No API files were found, so nothing was checked.";

// At most `most` bytes and an ellipsis, cut between characters.
std::string clipped(std::string_view text, std::size_t most);

}  // namespace gitapi::report
