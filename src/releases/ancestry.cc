#include "releases/ancestry.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <queue>

namespace gitapi::releases {
namespace {

constexpr int kSpareCommits = 100;
constexpr std::int64_t kClockSlack = 86'400;

// Where the first-parent lines of two commits join.
struct Junction {
  std::optional<ObjectId> commit;
  bool cut_off = false;
};

// Steps down whichever line is newer. Dates only set the pace, so a wrong clock changes no answer.
Junction junction_of(const git::Repository& repository, const ObjectId& a, const ObjectId& b) {
  if (a == b) return {a};
  std::array lines = {repository.commit(a), repository.commit(b)};
  std::unordered_set<ObjectId> seen = {a, b};
  const auto has_ended = [](const git::Commit& commit) { return commit.cut_off || commit.parents.empty(); };
  while (!has_ended(lines[0]) || !has_ended(lines[1])) {
    const bool second = has_ended(lines[0]) || (!has_ended(lines[1]) && lines[1].time > lines[0].time);
    git::Commit& newer = lines[second ? 1 : 0];
    const ObjectId parent = newer.parents.front();
    if (!seen.insert(parent).second) return {parent};
    newer = repository.commit(parent);
  }
  return {.cut_off = lines[0].cut_off || lines[1].cut_off};
}

}  // namespace

AncestorSearch::AncestorSearch(const git::Repository& repository, const std::vector<ObjectId>& sought)
    : repository_(repository) {
  for (const ObjectId& id : sought) sought_.emplace(id, repository.commit(id).time);
}

std::vector<ObjectId> AncestorSearch::from(const ObjectId& tip) {
  std::vector<ObjectId> found;
  if (sought_.empty()) return found;
  const std::int64_t floor =
      std::ranges::min_element(sought_, {}, [](const auto& each) { return each.second; })->second;
  const auto older = [](const git::Commit& a, const git::Commit& b) { return a.time < b.time; };
  std::priority_queue<git::Commit, std::vector<git::Commit>, decltype(older)> queue(older);
  std::unordered_set<ObjectId> queued;
  const auto add = [&](const ObjectId& id) {
    if (!passed_.contains(id) && queued.insert(id).second) queue.push(repository_.commit(id));
  };
  add(tip);
  for (int spare = kSpareCommits; !queue.empty() && spare > 0 && !sought_.empty();) {
    const git::Commit commit = queue.top();
    queue.pop();
    queued.erase(commit.id);
    passed_.insert(commit.id);
    if (sought_.erase(commit.id) > 0) found.push_back(commit.id);
    spare = commit.time < floor ? spare - 1 : kSpareCommits;
    if (!commit.cut_off) std::ranges::for_each(commit.parents, add);
  }
  return found;
}

bool is_ancestor(const git::Repository& repository, const ObjectId& commit, const ObjectId& tip) {
  return !AncestorSearch(repository, {commit}).from(tip).empty();
}

std::unordered_set<ObjectId> descendants_of(const git::Repository& repository, const ObjectId& commit,
                                            const std::vector<ObjectId>& tips) {
  const std::int64_t floor = repository.commit(commit).time - kClockSlack;
  std::unordered_map<ObjectId, std::vector<ObjectId>> children;
  std::vector<ObjectId> pending;
  for (const ObjectId& tip : tips) {
    if (children.try_emplace(tip).second) pending.push_back(tip);
  }
  while (!pending.empty()) {
    const git::Commit child = repository.commit(pending.back());
    pending.pop_back();
    if (child.id == commit || child.time < floor || child.cut_off) continue;
    for (const ObjectId& parent : child.parents) {
      const auto [known, is_new] = children.try_emplace(parent);
      known->second.push_back(child.id);
      if (is_new) pending.push_back(parent);
    }
  }
  std::unordered_set<ObjectId> found;
  for (pending = {commit}; !pending.empty();) {
    const ObjectId next = pending.back();
    pending.pop_back();
    if (found.insert(next).second) std::ranges::copy(children[next], std::back_inserter(pending));
  }
  return found;
}

bool is_on_line(const git::Repository& repository, const ObjectId& commit, const ObjectId& tip) {
  return junction_of(repository, commit, tip).commit == commit;
}

bool share_a_line(const git::Repository& repository, const ObjectId& a, const ObjectId& b) {
  const Junction junction = junction_of(repository, a, b);
  return junction.commit || junction.cut_off;
}

bool go_on_together(const git::Repository& repository, const ObjectId& a, const ObjectId& b,
                    const ObjectId& fork) {
  const std::optional<ObjectId> junction = junction_of(repository, a, b).commit;
  return junction && *junction != fork && is_on_line(repository, fork, *junction);
}

}  // namespace gitapi::releases
