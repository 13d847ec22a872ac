#pragma once

#include <string>
#include <vector>

#include "gitapi/releases/release_notes.h"

// Which notes a changelog needs, besides those of one range.
namespace gitapi::releases {

// What HEAD has not released, and each release back to `start`, which is a tag or a commit. Highest first.
// None where `start` is unknown, or is another package's.
std::vector<ReleaseSpan> spans_since(const git::Repository& repository, const Releases& releases,
                                     const std::string& start);

// Lets each pre-release start from the one before it, so that it tells only what it adds. The spans are
// highest first.
void chain_pre_releases(std::vector<ReleaseSpan>& spans);

}  // namespace gitapi::releases
