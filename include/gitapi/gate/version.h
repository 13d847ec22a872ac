#pragma once

#include <string>
#include <vector>

#include "gitapi/gate/check.h"

// Holds a version against what changed since the release before it. What names no version throws Error.
namespace gitapi::gate {

// The tag of that very name, where there is one, and otherwise HEAD.
ObjectId commit_of_version(const git::Repository& repository, const std::string& version);

// The findings that ask for a larger step fail. Only `surfaces` count, where any are named.
Examined examine_version(engine::Engine& engine, const ObjectId& head, const std::string& typed,
                         const std::vector<std::string>& surfaces);

}  // namespace gitapi::gate
