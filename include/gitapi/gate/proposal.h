#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gitapi/gate/job_change.h"
#include "gitapi/git/repository.h"

// Which commits a check compares. What is missing throws Error, with the way to get it.
namespace gitapi::gate {

// A change that asks to be merged.
struct Proposal {
  // What it would be merged into, and where the policy is read. Nothing before the first commit.
  std::optional<ObjectId> target;
  std::vector<ObjectId> bases;    // what it is compared with, newest first: as a rule, the one merge base
  bool target_has_moved = false;  // it has all the bases, and further commits
  std::optional<ObjectId> head;   // nothing for the index
  std::vector<ObjectId> tips;  // where the author's commits end: the head, or the parents of the commit to be
  ObjectId tree;
  bool is_idle = false;  // pre-commit ran its hooks, and no commit or branch asks to be merged
};

// Whether the target has the head already, so that the head would be compared with itself.
bool is_empty(const Proposal& proposal);

// From BASE or RANGE as typed; where that is empty, from the job, else from the remote's default
// branch. For a job it is never empty, except under pre-commit.
Proposal find_proposal(const git::Repository& repository, const std::string& typed, const JobChange& job);

// The release that a job was started for; empty where it is about a change.
std::string release_of_job(const git::Repository& repository, const JobChange& job);

// The index, as the commit that it would make. A job with nothing staged gets `find_proposal`'s.
Proposal find_staged_proposal(git::Repository& repository, std::string typed, const JobChange& job);

}  // namespace gitapi::gate
