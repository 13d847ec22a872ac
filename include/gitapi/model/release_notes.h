#pragma once

#include <string>
#include <unordered_map>

#include "gitapi/model/review.h"

namespace gitapi {

// The net difference between two releases, and who brought each part of it.
struct ReleaseNotes {
  std::string name;          // the release's tag; empty while it has none
  std::string previous;      // what it is compared with; empty for a first release
  std::string date;          // of its last commit, as 2019-02-25
  std::string next_version;  // what the changes ask for, after `previous`; empty where unknown
  Review review;
  std::unordered_map<std::string, CommitInfo> credits;  // by fingerprint

  const CommitInfo* credit_for(const Finding& finding) const {
    const auto credit = credits.find(finding.fingerprint);
    return credit == credits.end() ? nullptr : &credit->second;
  }
};

}  // namespace gitapi
