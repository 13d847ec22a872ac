#include "gitapi/gate/proposal.h"

#include <fmt/format.h>

#include <algorithm>

#include "gate/job_commits.h"
#include "gitapi/formats/table.h"
#include "gitapi/git/merge_bases.h"
#include "gitapi/git/next_commit.h"
#include "gitapi/git/revisions.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/model/error.h"
#include "gitapi/releases/release_notes.h"

namespace gitapi::gate {
namespace {

// For a target that the head takes the place of, or descends from.
Proposal replacing(const git::Repository& repository, const ObjectId& target, const ObjectId& head) {
  return {.target = target,
          .bases = {target},
          .head = head,
          .tips = {head},
          .tree = repository.commit(head).tree};
}

void aim_at(const git::Repository& repository, const ObjectId& target, Proposal& proposal) {
  proposal.target = target;
  proposal.bases = git::required_merge_bases(repository, target, proposal.tips);
  proposal.target_has_moved = proposal.bases.front() != target;
}

Proposal merging(const git::Repository& repository, const ObjectId& target, const ObjectId& head) {
  Proposal proposal = replacing(repository, target, head);
  aim_at(repository, target, proposal);
  return proposal;
}

std::optional<ObjectId> remote_default_branch(const git::Repository& repository) {
  for (const char* name : {"HEAD", "main", "master"}) {
    if (const auto tip = remote_branch(repository, name)) return tip;
  }
  return std::nullopt;
}

std::optional<ObjectId> local_default_branch(const git::Repository& repository, const ObjectId& other_than) {
  for (const char* name : {"refs/heads/main", "refs/heads/master"}) {
    if (const auto tip = git::try_resolve(repository, name); tip && *tip != other_than) return tip;
  }
  return std::nullopt;
}

ObjectId default_target(const git::Repository& repository, const ObjectId& head) {
  if (const auto tip = remote_default_branch(repository)) return *tip;
  if (repository.is_shallow()) {
    // A shallow clone follows one branch, so --unshallow alone would not bring the base.
    const std::string remote = git::default_remote(repository).value_or("origin");
    git::fail_shallow("the remote's default branch",
                      fmt::format(R"({0} "+refs/heads/*:refs/remotes/{0}/*")", remote));
  }
  if (const auto tip = local_default_branch(repository, head)) return *tip;
  throw Error(
      "there is no remote default branch to compare with; name the base, as in 'gitapi check main' or "
      "'gitapi check HEAD~1'");
}

// A forced push takes away what only the old tip had, which their merge base would not show.
Proposal pushed(const git::Repository& repository, const JobChange& job, const ObjectId& head) {
  const std::optional<ObjectId> previous = git::try_resolve(repository, job.previous_push);
  if (!previous) fail_missing(repository, "the commit before this push", "origin " + job.previous_push);
  return replacing(repository, *previous, head);
}

Proposal job_proposal(const git::Repository& repository, const JobChange& job) {
  const JobCommits commits(repository, job);
  if (const auto merge = commits.trial_merge()) {
    Proposal proposal = replacing(repository, merge->parents[0], merge->id);
    proposal.tips = {merge->parents[1]};
    return proposal;
  }
  const ObjectId head = commits.head();
  if (!commits.names_target()) {
    if (!job.previous_push.empty()) return pushed(repository, job, head);
    return merging(repository, default_target(repository, head), head);
  }
  Proposal proposal = merging(repository, commits.target(head), head);
  // A branch that follows the default one has nothing to merge, but the push did move it.
  if (is_empty(proposal) && !job.previous_push.empty()) {
    Proposal push = pushed(repository, job, head);
    if (contains(repository, head, push.bases.front())) return push;
  }
  return proposal;
}

Proposal typed_proposal(const git::Repository& repository, std::string typed, const JobChange& job) {
  const JobCommits commits(repository, job);
  // Both kinds of range start at the merge base, but the policy is the left side's.
  if (const auto dots = typed.find("..."); dots != std::string::npos) typed.erase(dots, 1);
  const std::optional<git::Ends> ends = git::resolve_ends(repository, typed);
  ObjectId target = ends ? ends->base : git::resolve(repository, typed);
  const bool is_at_target = ends && ends->head.hex() == job.foreign_checkout;
  const ObjectId head = ends && !is_at_target ? ends->head : commits.head_beside(target);
  if (commits.is_forks_target(target)) target = commits.target(head);
  return merging(repository, target, head);
}

Proposal idle(const git::Repository& repository) {
  const ObjectId head = git::resolve(repository, "HEAD");
  Proposal proposal = replacing(repository, head, head);
  proposal.is_idle = true;
  return proposal;
}

// Before a first push there is no remote branch yet, whatever the hook's arguments name.
bool names_unborn_remote(const git::Repository& repository, const std::string& typed) {
  return typed.starts_with(git::default_remote(repository).value_or("origin") + '/') &&
         !repository.is_shallow() && !remote_default_branch(repository) &&
         !git::try_resolve(repository, typed.substr(0, typed.find("..")));
}

// Whether pre-commit was run on the default branch, with nothing in the clone to compare it with.
bool lacks_any_base(const git::Repository& repository, const JobChange& job) {
  if (!job.base_commit.empty() || !job.head_commit.empty()) return false;
  if (!job.previous_push.empty() && job.base_branch.empty())
    return !git::try_resolve(repository, job.previous_push);
  return !repository.is_shallow() && !remote_branch(repository, job.base_branch) &&
         !remote_default_branch(repository) &&
         !local_default_branch(repository, git::resolve(repository, "HEAD"));
}

[[noreturn]] void fail_empty(const Proposal& proposal, const JobChange& job) {
  throw Error(fmt::format(
      "{} would compare {} with itself, since the base already holds it; name the commits to compare, as in "
      "'gitapi check LAST_RELEASE' or 'gitapi check A..B', or run the check only for a change",
      job.runner, proposal.tips.front().short_hex()));
}

}  // namespace

bool is_empty(const Proposal& proposal) { return proposal.head && proposal.bases.front() == *proposal.head; }

Proposal find_proposal(const git::Repository& repository, const std::string& typed, const JobChange& job) {
  if (job.under_pre_commit && typed.empty() && lacks_any_base(repository, job)) return idle(repository);
  Proposal proposal = typed.empty() ? job_proposal(repository, job) : typed_proposal(repository, typed, job);
  if (!is_empty(proposal) || job.runner.empty()) return proposal;
  // A base that suits pull requests, such as origin/main, is the head itself in a job for a push.
  if (!typed.empty() && (JobCommits(repository, job).names_target() || !job.previous_push.empty()))
    proposal = job_proposal(repository, job);
  if (!is_empty(proposal)) return proposal;
  if (!job.under_pre_commit || !job.head_ref.empty() || !job.foreign_checkout.empty())
    fail_empty(proposal, job);
  proposal.is_idle = true;
  return proposal;
}

std::string release_of_job(const git::Repository& repository, const JobChange& job) {
  if (job.under_pre_commit) return "";
  if (!job.tag.empty()) return parse_version(job.tag) ? job.tag : "";
  // Any other service is known only by the commit that it has checked out.
  if (job.runner.empty() || JobCommits(repository, job).names_target() || !job.previous_push.empty() ||
      !job.head_commit.empty()) {
    return "";
  }
  const ObjectId head = git::resolve(repository, "HEAD");
  const std::optional<ObjectId> trunk = remote_default_branch(repository);
  if (trunk ? !contains(repository, *trunk, head) : local_default_branch(repository, head).has_value())
    return "";
  const releases::Releases releases(repository, releases::tag_prefix_for(repository, "", std::nullopt));
  const releases::Release* release = releases.at(head);
  return release != nullptr ? release->tag : "";
}

Proposal find_staged_proposal(git::Repository& repository, std::string typed, const JobChange& job) {
  if (repository.is_bare()) throw Error("a bare repository has no index; leave out --staged");
  if ((job.under_pre_commit || job.hook != JobChange::Hook::kNone) && names_unborn_remote(repository, typed))
    typed.clear();
  const std::vector<ObjectId> parents = git::next_parents(repository);
  const bool may_be_idle = !job.runner.empty() && job.hook == JobChange::Hook::kNone && parents.size() == 1;
  if (job.hook == JobChange::Hook::kRange || (may_be_idle && !git::has_staged_changes(repository)))
    return find_proposal(repository, typed, job);

  Proposal proposal{
      .bases = parents, .tips = parents, .tree = git::snapshot_index(repository, formats::may_be_api_file)};
  if (!parents.empty()) proposal.target = parents.front();
  std::optional<ObjectId> target;
  if (!typed.empty()) {
    target = git::resolve(repository, typed);
  } else if (parents.size() > 1) {
    // Against HEAD, a merge would be blamed for what it brings and excused for what it drops.
    target = remote_default_branch(repository);
    if (!target) target = local_default_branch(repository, {});
  }
  if (target && parents.empty()) {
    proposal.target = target;
    proposal.bases = {*target};
  } else if (target) {
    aim_at(repository, *target, proposal);
  }
  return proposal;
}

}  // namespace gitapi::gate
