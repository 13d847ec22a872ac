#pragma once

#include <deque>
#include <span>
#include <string>

#include "formats/typed/format.h"

// One dump lists some twenty targets, most of which have the same API. Those are compared once, together.
namespace gitapi::formats::klib {

// One API for each set of targets that no line of either side tells apart. The targets that the other side
// lacks are one set.
typed::Module assemble_targets(const typed::TypedFormat::Files& files, const std::string& name,
                               const typed::TypedFormat::Files& other_side);

// Gives the changes that are one edit the targets of them all.
void join_targets(const std::deque<typed::ModulePair>& modules, std::span<Change> changes);

}  // namespace gitapi::formats::klib
