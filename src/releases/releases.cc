#include "gitapi/releases/releases.h"

#include <algorithm>

#include "gitapi/git/commit_walk.h"
#include "gitapi/git/revisions.h"
#include "releases/ancestry.h"
#include "releases/tags.h"

namespace gitapi::releases {
namespace {

using Candidates = std::vector<const Release*>;

// Highest version first.
template <typename Accept>
Candidates candidates(const std::vector<Release>& releases, bool final, Accept accept) {
  Candidates chosen;
  for (auto release = releases.rbegin(); release != releases.rend(); ++release) {
    if (release->version.is_final() == final && accept(*release)) chosen.push_back(&*release);
  }
  return chosen;
}

// The newest commit on the first-parent line of `commit` that one of the releases has.
std::optional<ObjectId> fork_of(const git::Repository& repository, const ObjectId& commit,
                                const Candidates& releases) {
  git::WalkOptions unreleased{.range = {.include = {commit}}};
  for (const Release* release : releases) unreleased.range.exclude.push_back(release->commit);
  ObjectId fork = commit;
  git::CommitWalk walk(repository, unreleased);
  while (const auto step = walk.next()) {
    if (step->commit.cut_off) git::fail_shallow("the last release");
    if (step->commit.parents.empty()) return std::nullopt;
    fork = step->commit.parents.front();
  }
  return fork;
}

// The graph alone cannot tell a release branch that left the main line from the main line that left a
// maintenance branch. A line is taken to maintain a release of another series than `latest` where
// it left at that release's very commit, or has a patch release and was only merged into `latest`.
const Release* maintained_release(const git::Repository& repository, const ObjectId& commit,
                                  const ObjectId& fork, const Release& latest, const Candidates& earlier) {
  if (is_ancestor(repository, latest.commit, commit)) return nullptr;
  auto own = std::ranges::find(earlier, fork, &Release::commit);
  if (own == earlier.end()) {
    if (is_on_line(repository, fork, latest.commit)) return nullptr;
    own = std::ranges::find_if(
        earlier, [&](const Release* release) { return is_ancestor(repository, release->commit, fork); });
    if (own == earlier.end() || (*own)->version.numbers[2] == 0) return nullptr;
    // A patch may be tagged on the main line, which has only merged the start of its series.
    const auto first = std::find_if(earlier.rbegin(), earlier.rend(), [&](const Release* release) {
      return is_same_series(release->version, (*own)->version);
    });
    if (!is_on_line(repository, (*own)->commit, fork) || !is_on_line(repository, (*first)->commit, fork))
      return nullptr;
  }
  return is_same_series((*own)->version, latest.version) ? nullptr : *own;
}

// The tips of the branches that projects develop on, here and at the remote.
std::vector<ObjectId> main_lines(const git::Repository& repository) {
  std::vector<std::string> folders = {"refs/heads/"};
  if (const auto remote = git::default_remote(repository)) folders.push_back("refs/remotes/" + *remote + '/');
  std::vector<ObjectId> tips;
  for (const std::string& folder : folders) {
    for (const char* name : {"main", "master", "trunk", "develop", "development", "dev", "next"}) {
      if (const auto tip = git::try_resolve(repository, folder + name)) tips.push_back(*tip);
    }
  }
  return tips;
}

// Leaves out what the main line released after a side branch had left it at `fork`. True if there was any.
bool drop_later_main_releases(const git::Repository& repository, const ObjectId& commit, const ObjectId& fork,
                              Candidates& releases) {
  const std::vector<ObjectId> tips = main_lines(repository);
  const auto is_own = [&](const ObjectId& tip) { return go_on_together(repository, commit, tip, fork); };
  if (commit == fork || std::ranges::any_of(tips, is_own)) return false;
  return std::erase_if(releases, [&](const Release* release) {
           const auto has_it = [&](const ObjectId& tip) {
             return is_on_line(repository, release->commit, tip);
           };
           return release->commit != fork && is_ancestor(repository, fork, release->commit) &&
                  is_on_line(repository, fork, release->commit) && std::ranges::any_of(tips, has_it);
         }) > 0;
}

const Release* last_of(const git::Repository& repository, const ObjectId& commit, Candidates earlier) {
  const std::optional<ObjectId> fork = earlier.empty() ? std::nullopt : fork_of(repository, commit, earlier);
  if (!fork) return nullptr;
  const auto has_fork = [&](const Release* release) {
    return is_ancestor(repository, *fork, release->commit);
  };
  const auto latest = std::ranges::find_if(earlier, has_fork);
  if (latest == earlier.end()) return nullptr;
  const Release* own = maintained_release(repository, commit, *fork, **latest, earlier);
  if (own == nullptr) {
    const Release* highest = *latest;
    if (highest->commit == *fork || !drop_later_main_releases(repository, commit, *fork, earlier))
      return highest;
    const Release* before_the_fork = last_of(repository, commit, std::move(earlier));
    return before_the_fork ? before_the_fork : highest;
  }
  const auto patch = std::ranges::find_if(earlier, [&](const Release* release) {
    return is_same_series(release->version, own->version) && has_fork(release);
  });
  return patch == earlier.end() ? own : *patch;
}

}  // namespace

Releases::Releases(const git::Repository& repository, const std::optional<std::string>& tag_prefix)
    : repository_(repository) {
  Families families = release_families(repository);
  family_ = tag_prefix ? family_of(*tag_prefix) : likeliest_family(families);
  releases_ = without_moving_tags(repository, families[family_]);
  families.erase(family_);
  for (const auto& [name, releases] : families) others_.push_back(releases.back().tag);
  is_chosen_ = tag_prefix.has_value();
}

Releases::Releases(const git::Repository& repository, std::string family, const std::vector<Release>& tags)
    : repository_(repository),
      family_(std::move(family)),
      releases_(without_moving_tags(repository, tags)),
      is_chosen_(true) {}

const Release* Releases::at(const ObjectId& commit) const {
  const auto last = std::ranges::find(releases_.rbegin(), releases_.rend(), commit, &Release::commit);
  const auto finals = candidates(releases_, true, [&](const Release& each) { return each.commit == commit; });
  if (!finals.empty()) return finals.front();
  return last == releases_.rend() ? nullptr : &*last;
}

const Release* Releases::before(const Release& release) const {
  for (const bool final : {true, false}) {
    const auto is_lower = [&](const Release& other) { return other.version < release.version; };
    for (const Release* other : candidates(releases_, final, is_lower)) {
      // A patch to an older line that came out later is not what this release's users move from.
      if ((other->time <= release.time || is_ancestor(repository_, other->commit, release.commit)) &&
          belongs_to(repository_, *other, release.commit, releases_)) {
        return other;
      }
    }
  }
  return nullptr;
}

const Release* Releases::last_before(const ObjectId& commit, std::optional<std::int64_t> as_of) const {
  const std::int64_t time = as_of.value_or(repository_.commit(commit).time);
  std::vector<ObjectId> later;
  for (const Release& release : releases_) {
    if (release.time >= time) later.push_back(release.commit);
  }
  const std::vector<ObjectId> misdated = AncestorSearch(repository_, later).from(commit);
  const auto was_out = [&](const Release& release) {
    if (release.time < time || std::ranges::find(misdated, release.commit) != misdated.end()) return true;
    return release.time == time && (as_of || !is_ancestor(repository_, commit, release.commit));
  };
  for (const bool final : {true, false}) {
    if (const Release* last = last_of(repository_, commit, candidates(releases_, final, was_out)))
      return last;
  }
  return nullptr;
}

std::unordered_map<ObjectId, std::string> Releases::first_with(const std::vector<ObjectId>& commits) const {
  std::vector<Release> in_order = releases_;
  std::ranges::stable_sort(in_order, {}, [](const Release& release) {
    return std::pair(!release.version.is_final(), release.time);
  });
  std::unordered_map<ObjectId, std::string> tags;
  AncestorSearch search(repository_, commits);
  for (const Release& release : in_order) {
    for (const ObjectId& commit : search.from(release.commit)) tags.emplace(commit, release.tag);
  }
  return tags;
}

std::vector<const Release*> without(const git::Repository& repository, const ObjectId& commit,
                                    std::vector<const Release*> tags) {
  std::vector<ObjectId> tips;
  tips.reserve(tags.size());
  for (const Release* tag : tags) tips.push_back(tag->commit);
  const std::unordered_set<ObjectId> having = descendants_of(repository, commit, tips);
  std::erase_if(tags, [&](const Release* tag) { return having.contains(tag->commit); });
  return tags;
}

bool is_later(const git::Repository& repository, const Release& tag, const Release& release) {
  if (tag.commit == release.commit) return false;
  if (tag.time == release.time) return !is_ancestor(repository, tag.commit, release.commit);
  return tag.time > release.time || is_ancestor(repository, release.commit, tag.commit);
}

}  // namespace gitapi::releases
