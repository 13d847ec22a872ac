#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/levels.h"

namespace gitapi {

struct Finding;

// Which findings fail a check.
struct Gate {
  std::optional<Severity> fail_on = Severity::kBreaking;  // this or worse; nothing means never
  Stability stability = Stability::kStable;               // this or stricter
  std::string label = "api-break-approved";               // accepts them all; empty turns that off
};

bool fails(const Gate& gate, const Finding& finding);

// kIncomplete: a file on the new side is unreadable, or there are no API files to look at.
enum class Outcome { kPassed, kFailed, kIncomplete };

std::string_view name_of(Outcome outcome);

// The policy's answer. Accepted findings carry their reason themselves.
struct Verdict {
  Outcome outcome = Outcome::kPassed;
  Gate gate;
  std::vector<std::string> failing;  // fingerprints
};

}  // namespace gitapi
