#include "gate/own_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "gitapi/git/commit_walk.h"
#include "gitapi/git/merge_bases.h"
#include "gitapi/model/error.h"
#include "gitapi/model/filter.h"
#include "gitapi/model/groups.h"
#include "gitapi/model/old_names.h"
#include "gitapi/model/presence.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/rename_chains.h"
#include "gitapi/walk/walk.h"

namespace gitapi::gate {
namespace {

// A longer range is no pull request, and `notes` is the command that follows renames through it.
constexpr int kMostCommitsRead = 250;

using ChangeKeys = std::unordered_set<std::string>;

// Only the very same change is ever excused, so a miss leaves a finding too many and none too few.
std::string change_key(const Finding& finding, const Occurrence& place) {
  return fmt::format("{} {} {} {} {}", fingerprint_of(place.edit ? *place.edit : finding, place),
                     name_of(finding.severity), place.surface, finding.impact, join(finding.targets, " "));
}

ChangeKeys keys_of(const Review& review) {
  ChangeKeys keys;
  for (const Finding& finding : review.findings) {
    for (const Occurrence& place : finding.occurrences) keys.insert(change_key(finding, place));
  }
  return keys;
}

void drop_changes(Review& review, const ChangeKeys& keys) {
  keep_occurrences(review, [&](const Finding& finding, const Occurrence& place) {
    return !keys.contains(change_key(finding, place));
  });
}

bool is_short(const git::Repository& repository, const git::WalkOptions& commits) {
  git::CommitWalk walk(repository, commits);
  int count = 0;
  while (count <= kMostCommitsRead && walk.next()) ++count;
  return count <= kMostCommitsRead;
}

// The renames that a commit shows by itself or tells in its message, where `net` has a removal.
Renames renames_on_the_way(engine::Engine& engine, const Proposal& proposal, const Review& net) {
  const auto has = [&](bool (*test)(const RuleInfo&)) {
    return std::ranges::any_of(net.findings, [&](const Finding& finding) { return test(*finding.rule); });
  };
  if (proposal.tips.empty() || !has(removes_symbol) || !has(adds_symbol)) return {};
  const git::WalkOptions commits{.range = {.include = proposal.tips, .exclude = proposal.bases}};
  releases::RenameChains chains;
  try {
    if (!is_short(engine.repository(), commits)) return {};
    walk::run(engine, {.commits = commits, .emit = [&](walk::Entry&& entry) {
                         chains.add(entry.review);
                         return true;
                       }});
  } catch (const Error&) {
    return {};  // without those commits' files, the break is still reported, as a removal
  }
  return chains.missed_by(net);
}

Review since_base(engine::Engine& engine, const Proposal& proposal, const ObjectId& base) {
  const git::Repository& repository = engine.repository();
  const git::Commit head = proposal.head ? repository.commit(*proposal.head) : git::Commit();
  if (head.parents == std::vector{base} && head.tree == proposal.tree && !head.cut_off) {
    Review review = engine.show(head.id);
    review.commit.reset();
    return review;
  }
  const ObjectId before = repository.commit(base).tree;
  Review review = engine.diff_trees(before, proposal.tree);
  if (const Renames missed = renames_on_the_way(engine, proposal, review); !missed.empty())
    review = engine.diff_trees(before, proposal.tree, missed);
  review.base = base;
  review.head = proposal.head;
  return review;
}

// What `other` has done since it parted from `base`, by whichever way they did.
ChangeKeys brought_by(engine::Engine& engine, const ObjectId& other, const ObjectId& base,
                      const Renames& known) {
  std::optional<ChangeKeys> brought;
  for (const ObjectId& fork : git::merge_bases(engine.repository(), base, other)) {
    ChangeKeys keys = keys_of(engine.diff(fork, other, known));
    if (brought) std::erase_if(keys, [&](const std::string& key) { return !brought->contains(key); });
    brought = std::move(keys);
  }
  return brought.value_or(ChangeKeys());
}

Review since_one_of_several(engine::Engine& engine, const Proposal& proposal, const ObjectId& base) {
  Review review = since_base(engine, proposal, base);
  const Renames known = renames_in(review);
  for (const ObjectId& other : proposal.bases) {
    if (other != base) drop_changes(review, brought_by(engine, other, base, known));
  }
  if (proposal.target && proposal.target_has_moved)
    drop_changes(review, keys_of(engine.diff(base, *proposal.target, known)));
  return review;
}

// A file that is as one base has it came with that base, unless a finding points into it.
void add_files(Review& review, const Review& further) {
  std::unordered_set<std::string_view> with_findings;
  for (const Finding& finding : review.findings) {
    for (const Occurrence& place : finding.occurrences) with_findings.insert(place.file);
  }
  std::map<std::string, std::pair<ChangedFile, int>> files;
  for (const auto* list : {&std::as_const(review).files, &further.files}) {
    for (const ChangedFile& file : *list) ++files.try_emplace(file.path, file, 0).first->second.second;
  }
  review.files.clear();
  for (const auto& [path, entry] : files) {
    if (entry.second > 1 || with_findings.contains(path)) review.files.push_back(entry.first);
  }
}

void add_diagnostics(Review& review, const Review& further) {
  for (const Diagnostic& diagnostic : further.diagnostics) {
    const auto is_same = [&](const Diagnostic& other) {
      return other.file == diagnostic.file && other.side == diagnostic.side &&
             other.message == diagnostic.message;
    };
    if (std::ranges::none_of(review.diagnostics, is_same)) review.diagnostics.push_back(diagnostic);
  }
}

}  // namespace

void add_findings(Review& review, Review further) {
  drop_changes(further, keys_of(review));
  for (Finding& finding : further.findings) {
    const auto same = std::ranges::find(review.findings, finding.fingerprint, &Finding::fingerprint);
    if (same == review.findings.end()) {
      review.findings.push_back(std::move(finding));
      continue;
    }
    // One fingerprint is one finding, which the more severe of the two tells.
    if (finding.severity > same->severity) std::swap(finding, *same);
    for (const Occurrence& place : finding.occurrences) {
      const auto is_same = [&](const Occurrence& other) {
        return other.symbol == place.symbol && other.surface == place.surface;
      };
      auto known = std::ranges::find_if(same->occurrences, is_same);
      if (known == same->occurrences.end()) known = same->occurrences.insert(known, place);
      known->stability = std::max(known->stability, place.stability);
    }
    derive_from_occurrences(*same);
  }
  elect_leaders(review.findings);
  std::ranges::stable_sort(review.findings, std::greater(), [](const Finding& finding) {
    return std::pair(finding.severity, finding.stability);
  });
}

// git merges several bases into one, which has each part of the API as one of them has it. So whatever the
// head changes of that one, it changes of some base. Unlike merging their files, this meets no conflict.
Review own_changes(engine::Engine& engine, const Proposal& proposal) {
  if (proposal.bases.empty()) return engine.diff_trees({}, proposal.tree);
  if (proposal.bases.size() == 1) return since_base(engine, proposal, proposal.bases.front());
  Review review = since_one_of_several(engine, proposal, proposal.bases.front());
  for (std::size_t i = 1; i < proposal.bases.size(); ++i) {
    const Review further = since_one_of_several(engine, proposal, proposal.bases[i]);
    add_findings(review, further);
    add_files(review, further);
    add_diagnostics(review, further);
    review.has_api = review.has_api || further.has_api;
  }
  return review;
}

std::size_t drop_landed(engine::Engine& engine, const Proposal& proposal, Review& review) {
  // With several bases, `own_changes` has had to do this already.
  if (!proposal.target || !proposal.target_has_moved || proposal.bases.size() != 1) return 0;
  const std::size_t count = review.findings.size();
  try {
    drop_changes(review, keys_of(engine.diff(proposal.bases.front(), *proposal.target, renames_in(review))));
  } catch (const Error&) {
    return 0;  // a partial clone may lack the target's files, and then the findings stand
  }
  return count - review.findings.size();
}

}  // namespace gitapi::gate
