#pragma once

#include <optional>
#include <vector>

#include "impact/judge/changes.h"
#include "impact/judge/resolver.h"
#include "impact/judge/verdict.h"

// Calls and overrides, held against a signature before and after.
namespace gitapi::impact {

// What the callee gets, without a receiver that the call passes itself. Nothing where that cannot be told.
std::optional<Arguments> arguments_for(const Target& callee, Arguments arguments);

// Whether Python accepts the arguments. What `*` and `**` add is taken to fill any gaps.
bool binds(const Arguments& arguments, const SpelledSignature& signature);

bool changes_default(const Reach& reach);

// `findings` are those on the callee's parameters.
void judge_call(const Arguments& arguments, const std::vector<Reach>& findings, UseVerdict& verdict);
void judge_override(const Arguments& parameters, const std::vector<Reach>& findings, UseVerdict& verdict);

}  // namespace gitapi::impact
