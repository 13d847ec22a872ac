#pragma once

#include <string>
#include <vector>

#include "gitapi/engine/engine.h"

namespace gitapi::releases {

// Something that a comparison shows as new, and whose code the old side had without API files for it.
struct Unrecorded {
  std::string module;  // as a person would call it
  std::string surface;
  std::string symbol;  // it stands for its members too; empty where the comparison shows nothing of it
};

// `review` compares the two trees.
std::vector<Unrecorded> find_unrecorded(engine::Engine& engine, const ObjectId& before, const ObjectId& after,
                                        const Review& review);

// Each once, sorted.
std::vector<std::string> modules_of(const std::vector<Unrecorded>& unrecorded);

}  // namespace gitapi::releases
