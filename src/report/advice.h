#pragma once

#include <string>
#include <vector>

#include "gitapi/releases/background.h"
#include "report/signature.h"
#include "report/wording.h"

namespace gitapi::report {

// What a user has to do about findings that make one entry, in whole sentences. A break always has some. The
// library's own words come first: the reason that it was accepted for, or else its deprecation's message.
std::vector<std::string> steps_for(const Findings& alike, const Naming& naming, const Background& background,
                                   Markup code, Markup prose);

// The message that a symbol was deprecated with before it broke, on one line; empty where there is none.
std::string deprecation_text(const Finding& finding);

}  // namespace gitapi::report
