#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi {

namespace engine {
class Engine;
}

// One surface of a review's new side, changed or not.
struct SurfaceExtent {
  std::string name;
  std::string_view format;
  std::vector<std::string> roots;  // its outermost modules; none where its format lists no modules
  std::size_t symbols = 0;
};

// What a reader may ask about findings, and a comparison does not tell. The tables are by fingerprint.
struct Background {
  using Names = std::unordered_map<std::string, std::vector<std::string>>;

  std::vector<SurfaceExtent> surfaces;
  std::unordered_map<std::string, std::shared_ptr<const CommitInfo>> credits;
  Names kept_on;  // the surfaces that still have a removed name
  Names members;  // of a class that came, went or was renamed, without its name; only for a page

  const CommitInfo* credit_for(const Finding& finding) const {
    const auto credit = credits.find(finding.fingerprint);
    return credit == credits.end() ? nullptr : credit->second.get();
  }
};

namespace releases {

// Of a comparison of these two trees. It has credits where both sides are commits, and the clone has all
// between them.
Background background_of(engine::Engine& engine, const Review& review, const ObjectId& before,
                         const ObjectId& after);

}  // namespace releases
}  // namespace gitapi
