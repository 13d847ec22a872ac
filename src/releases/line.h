#pragma once

#include <functional>

#include "gitapi/engine/engine.h"
#include "gitapi/git/revisions.h"
#include "gitapi/releases/background.h"
#include "gitapi/releases/credits.h"
#include "gitapi/releases/rename_chains.h"

namespace gitapi::releases {

using Progress = std::function<void(std::size_t)>;

// What one walk along a range's own line of commits tells.
struct Line {
  Credits credits;
  RenameChains renames;
};

Line read_line(engine::Engine& engine, const git::Range& range, const Progress& progress);

// Gives each finding of the range's net difference the commit that brought it.
void add_credits(engine::Engine& engine, const Line& line, const Review& net, const Progress& progress,
                 Background& background);

}  // namespace gitapi::releases
