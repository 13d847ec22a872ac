#pragma once

#include "impact/judge/fates/changes.h"
#include "impact/judge/verdict.h"
#include "impact/resolve/resolver.h"

namespace gitapi::impact {

// For a class after `except`: the library's exceptions that it caught, and that its `try` no longer catches.
void judge_handler(const ProjectFile& file, const ScannedUse& use, const Changes& changes, Resolver& resolver,
                   UseVerdict& verdict);

}  // namespace gitapi::impact
