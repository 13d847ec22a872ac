#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/review.h"
#include "gitapi/releases/background.h"

namespace gitapi {

// What the next release should be called.
struct VersionAdvice {
  std::string since;  // the release that all changes were counted from
  Bump bump = Bump::kNone;
  bool before_1_0 = false;
  std::string version;       // empty where the one that the changes ask for is taken
  std::string announced_by;  // a pre-release of that version, where the changes ask for a lower one
};

// The net difference between two releases, and who brought each part of it.
struct ReleaseNotes {
  std::string name;      // the release's tag; empty while it has none
  std::string previous;  // what it is compared with; empty for a first release
  std::string date;      // of its last commit, as 2019-02-25
  std::optional<VersionAdvice> advice;
  Review review;
  std::vector<std::string> uncompared;  // what `previous` had without API files
  Background background;
};

}  // namespace gitapi
