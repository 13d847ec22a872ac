#pragma once

#include <vector>

#include "impact/judge/meeting.h"
#include "impact/judge/verdict.h"

// What a call meets in the function, method or constructor that it runs.
namespace gitapi::impact {

// The findings on how the callable binds its arguments.
std::vector<Reach> on_parameters(const Changes& changes, const Symbol& callable);

// `callee` ends in the library, on the surface of `changes`.
void judge_callee(const Meeting& meeting, const Changes& changes, const Target& callee, UseVerdict& verdict);

// For a member of what a function returns, where the function now returns another class. False otherwise.
bool judge_in_other_class(const Meeting& meeting, UseVerdict& verdict);

}  // namespace gitapi::impact
