#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi {

// Which releases have everything that a user's code uses.
struct ReleaseFit {
  struct Release {
    std::string tag;
    std::vector<Use> lacks;  // each with what is missing as its advice
  };
  std::vector<Release> releases;  // oldest first
  std::size_t uses = 0;           // of the library
  std::vector<Use> unjudged;
  bool is_all_read = true;  // false where a whole file or cell is among those

  // Null where no release has everything.
  const Release* oldest() const {
    for (const Release& release : releases) {
      if (release.lacks.empty()) return &release;
    }
    return nullptr;
  }
  const Release* newest() const {
    for (auto release = releases.rbegin(); release != releases.rend(); ++release) {
      if (release->lacks.empty()) return &*release;
    }
    return nullptr;
  }
};

}  // namespace gitapi
