#pragma once

#include <vector>

#include "impact/judge/fates/changes.h"
#include "impact/judge/verdict.h"
#include "impact/uses/terms.h"

// Calls and overrides, held against a signature before and after.
namespace gitapi::impact {

// As `__first` is, which in a class is mangled to `_Query__first`. No caller may name it.
bool is_hidden_parameter(std::string_view name);

// Not so where the default only became a marker, by which the library tells that nothing was passed.
bool changes_default(const Reach& reach);

// `findings` are those on the callee's parameters.
void judge_call(const Arguments& arguments, const std::vector<Reach>& findings, UseVerdict& verdict);
void judge_override(const Arguments& parameters, const std::vector<Reach>& findings, UseVerdict& verdict);

}  // namespace gitapi::impact
