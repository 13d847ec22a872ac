#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/levels.h"
#include "gitapi/model/object_id.h"

namespace gitapi {

struct Finding;

// What a break is measured against: the base of the change, or also the latest release.
enum class Baseline { kBase, kRelease };

// Which findings fail a check.
struct Gate {
  std::optional<Severity> fail_on = Severity::kBreaking;  // this or worse; nothing means never
  Stability stability = Stability::kStable;               // this or stricter
  std::string label = "api-break-approved";               // accepts them all; empty turns that off
  Baseline baseline = Baseline::kBase;
  bool accepts_from_change = false;
  unsigned deprecated_for = 0;
};

bool fails(const Gate& gate, const Finding& finding);

// kIncomplete: a file on the new side is unreadable, or there are no API files to look at.
enum class Outcome { kPassed, kFailed, kIncomplete };

std::string_view name_of(Outcome outcome);

// The policy's answer. Accepted findings carry their reason themselves.
struct Verdict {
  Outcome outcome = Outcome::kPassed;
  Gate gate;
  std::vector<std::string> failing;     // fingerprints
  std::vector<ObjectId> further_bases;  // besides the review's, where there are several merge bases
  std::string release;                  // the tag that the failing findings were held against, if any
  std::string why_no_release;           // where the gate asks for one and has none to go by
  bool baseline_would_pass = false;     // of a failure, where the gate asks for none
  std::vector<std::string> notes;       // sentences on why findings pass or fail
  std::string accept_arguments;         // that make `accept` compare the same, each with a space after it
  std::string version;                  // from --for-version
  std::string least_version;            // that the changes since `release` ask for
};

}  // namespace gitapi
