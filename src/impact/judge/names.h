#pragma once

#include <string>

#include "impact/judge/meeting.h"
#include "impact/judge/verdict.h"

namespace gitapi::impact {

inline constexpr std::string_view kNoReplacement = "no replacement is known";

// Judges the names on the way that are removed or renamed. False where the use no longer gets to its end.
bool judge_names(const Meeting& meeting, UseVerdict& verdict);

// Among a verdict's `gives` and `gets`, what a function or an attribute hands out.
inline std::string result_key(const Symbol& source) { return source.name + "()"; }

}  // namespace gitapi::impact
