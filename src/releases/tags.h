#pragma once

#include <map>
#include <string>
#include <vector>

#include "gitapi/releases/releases.h"

// Which of a repository's tags are releases.
namespace gitapi::releases {

// By family_of, each with its lowest version first.
using Families = std::map<std::string, std::vector<Release>>;

Families release_families(const git::Repository& repository);

// Of the newest of their commits.
std::int64_t last_time(const std::vector<Release>& family);

// Whether `old` has ended and `next` goes on in its place: it counts on from old's last version, or has had
// more final releases since than `old` ever had.
bool has_taken_over(const std::vector<Release>& next, const std::vector<Release>& old);

std::string likeliest_family(const Families& families);

// Drops tags such as v1 and v1.2 that only follow the latest release of their series.
std::vector<Release> without_moving_tags(const git::Repository& repository, const std::vector<Release>& all);

// Whether `release`, one of `all`, is of the history of `tip`.
bool belongs_to(const git::Repository& repository, const Release& release, const ObjectId& tip,
                const std::vector<Release>& all);

}  // namespace gitapi::releases
