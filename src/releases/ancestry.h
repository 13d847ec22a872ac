#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "gitapi/git/repository.h"

// Where commits lie against each other, found without reading all of history.
namespace gitapi::releases {

// Finds which of some commits are ancestors of one tip after another, reading no commit twice.
// As in git, dates only say when to give up: well past the oldest commit that is still sought.
class AncestorSearch {
 public:
  AncestorSearch(const git::Repository& repository, const std::vector<ObjectId>& sought);

  // Those that `tip` reaches and no earlier tip did.
  std::vector<ObjectId> from(const ObjectId& tip);

 private:
  const git::Repository& repository_;
  std::unordered_map<ObjectId, std::int64_t> sought_;
  std::unordered_set<ObjectId> passed_;
};

bool is_ancestor(const git::Repository& repository, const ObjectId& commit, const ObjectId& tip);

// `commit`, and those that descend from it on the way to any of `tips`.
std::unordered_set<ObjectId> descendants_of(const git::Repository& repository, const ObjectId& commit,
                                            const std::vector<ObjectId>& tips);

// Whether first parents alone lead from `tip` to `commit`.
bool is_on_line(const git::Repository& repository, const ObjectId& commit, const ObjectId& tip);

// Whether the first-parent lines of the two join. Where a shallow clone cannot tell, they do.
bool share_a_line(const git::Repository& repository, const ObjectId& a, const ObjectId& b);

// Whether the first-parent lines of the two are one for some commits after `fork`.
bool go_on_together(const git::Repository& repository, const ObjectId& a, const ObjectId& b,
                    const ObjectId& fork);

}  // namespace gitapi::releases
