#pragma once

#include <string>
#include <unordered_map>

#include "gitapi/model/review.h"

namespace gitapi::engine {

// The renames of a range, joined up: after A to B and B to C, A leads to C.
class RenameChains {
 public:
  // Call with each commit's review, newest first.
  void add(const Review& review);

  // Two ends of a chain may look nothing alike. Where `net` has them as a removal and an addition,
  // this makes them one rename, and gives the commit of its last step by fingerprint.
  std::unordered_map<std::string, CommitInfo> join_ends(Review& net) const;

 private:
  struct End {
    std::string name;
    const RuleInfo* rule = nullptr;
    CommitInfo commit;
  };
  std::unordered_map<std::string, End> ends_;  // by old name
};

}  // namespace gitapi::engine
