#pragma once

#include <vector>

#include "gitapi/git/repository.h"

namespace gitapi::git {

// The best common ancestors, newest first. Throws where a shallow clone may hide a better one.
std::vector<ObjectId> merge_bases(const Repository& repository, const ObjectId& a, const ObjectId& b);

}  // namespace gitapi::git
