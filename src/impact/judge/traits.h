#pragma once

#include <vector>

#include "impact/judge/meeting.h"
#include "impact/judge/verdict.h"

// The findings that neither take a name nor change how arguments bind.
namespace gitapi::impact {

// With the advice of its kind.
void add_plain_hit(const Reach& reach, UseVerdict& verdict, Severity most = Severity::kBreaking);

// Whether it matters depends on the arguments, or on the class that is called.
bool is_judged_with_call(const Reach& reach);

// Whether it changes which parameter takes an argument, or what a parameter is without one.
bool changes_binding(const Reach& reach);

// For each step that the use shows. That includes deprecations.
void judge_traits(const Meeting& meeting, UseVerdict& verdict);

}  // namespace gitapi::impact
