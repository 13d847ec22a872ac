#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "gitapi/model/disjoint_sets.h"
#include "gitapi/model/review.h"

// Findings into groups, for reports. Accepting a finding accepts only what `follows` from it.
namespace gitapi::fold {

// The findings of one comparison, in their final order, while their groups grow.
struct Grouping {
  Grouping(std::span<const Finding> all, std::span<const Kinship> their_kinship)
      : findings(all), kinship(their_kinship), sets(all.size()), causes(all.size()) {}

  // Whether it has joined no other finding.
  bool leads(std::size_t index) { return sets.find(index) == index; }

  std::span<const Finding> findings;
  std::span<const Kinship> kinship;  // what holds for all the changes of each finding
  DisjointSets sets;
  std::vector<std::vector<std::size_t>> causes;  // of each finding that would not be there without them
};

// What follows from another finding: a module's contents, a base's members.
void join_consequences(Grouping& grouping);

// One edit that was made in many places.
void join_families(Grouping& grouping);

// Sets `part_of` and `follows`.
void group_findings(std::span<Finding> findings, std::span<const Kinship> kinship);

}  // namespace gitapi::fold
