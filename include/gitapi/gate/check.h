#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "gitapi/engine/engine.h"
#include "gitapi/gate/proposal.h"

namespace gitapi::gate {

// Tells the user something that is no part of the result.
using Remark = std::function<void(std::string_view)>;

// An entry whose change a release has had, and a later one has undone. It accepts nothing more.
struct SpentEntry {
  policy::Entry entry;
  std::string release;  // that had the change
  std::string latest;   // that lacks it again
};

// A review under its policy, before a maintainer has had a say.
struct Examined {
  Review review;
  Verdict draft;                               // all but what `conclude` decides
  std::unordered_set<std::string> unreleased;  // the findings that the baseline would let through
  std::vector<SpentEntry> spent;
};

// Judges only `surfaces`, where any are named.
Examined examine(engine::Engine& engine, Proposal proposal, const std::vector<std::string>& surfaces,
                 const Remark& remark);

inline constexpr const char* kEverything = "*";

// What a maintainer has said of this one change.
struct Approval {
  std::vector<std::string> accepted;  // fingerprints, symbol globs or kEverything
  std::vector<std::string> labels;    // the pull request's
};

// Applies the approval, and adds the verdict.
Review conclude(Examined examined, const Approval& approval, const Remark& remark);

}  // namespace gitapi::gate
