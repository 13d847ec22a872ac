#include "gate/release/past.h"

#include <algorithm>
#include <ctime>

#include "gate/job_commits.h"
#include "gitapi/model/error.h"

namespace gitapi::gate {
namespace {

// A series' newest tag stands for its earlier ones. Pre-releases count only until there is a final release.
void add_later(const git::Repository& repository, const releases::Releases& family, bool is_main,
               const releases::Release& latest, Tags& found) {
  const releases::Release* higher = nullptr;
  for (auto tag = family.all().rbegin(); tag != family.all().rend(); ++tag) {
    const bool counts =
        is_main ? tag->version.is_final() || !latest.version.is_final() : releases::may_be_release(tag->tag);
    if (!counts || tag->time < latest.time || !releases::is_later(repository, *tag, latest)) continue;
    if (higher != nullptr && is_same_series(higher->version, tag->version) && tag->time <= higher->time)
      continue;
    found.push_back(higher = &*tag);
  }
}

}  // namespace

const releases::SurfaceReleases& Past::tags() {
  if (!proposal_.target || proposal_.tips.empty()) throw Error("nothing is committed yet");
  if (!tags_)
    tags_.emplace(engine_.repository(), tree_of(*proposal_.target), engine_.settings().policy.tag_prefix);
  return *tags_;
}

const Tags& Past::latest(const releases::Releases& family) {
  if (const auto known = latest_.find(&family); known != latest_.end()) return known->second;
  const git::Repository& repository = engine_.repository();
  const ObjectId target = proposal_.target.value_or(proposal_.tips.front());
  const ObjectId head = proposal_.head.value_or(proposal_.tips.front());
  const std::int64_t now = proposal_.head ? repository.commit(head).time : std::time(nullptr);
  const std::int64_t start = repository.commit(proposal_.bases.back()).time;
  Tags found;
  for (const auto* release = family.last_before(target, std::max(now, repository.commit(target).time));
       release != nullptr; release = family.before(*release)) {
    if (proposal_.head && release->time >= now && contains(repository, release->commit, head)) continue;
    found.push_back(release);
    if (release->time < start || !contains(repository, head, release->commit) ||
        contains(repository, target, release->commit)) {
      break;
    }
  }
  return latest_[&family] = std::move(found);
}

const releases::Releases* Past::family_of(const Occurrence& place) {
  // In an old commit's review, the family that is used today may not have begun.
  for (const releases::Releases* family : tags().of(whereabouts(place))) {
    if (!latest(*family).empty()) return family;
  }
  return nullptr;
}

const Tags& Past::latest(const Occurrence& place) {
  static const Tags kNone;
  const releases::Releases* family = family_of(place);
  return family != nullptr ? latest(*family) : kNone;
}

const Tags& Past::later(const Occurrence& place) {
  const auto key = std::pair(tags().of(whereabouts(place)), tags().unplaced(whereabouts(place)));
  if (const auto known = later_.find(key); known != later_.end()) return known->second;
  const git::Repository& repository = engine_.repository();
  const auto& [families, unplaced] = key;
  const releases::Release& release = *latest(place).back();
  Tags found;
  for (const releases::Releases* family : families)
    add_later(repository, *family, family == families.front(), release, found);
  for (const releases::Release* tag : unplaced) {
    if (releases::is_later(repository, *tag, release)) found.push_back(tag);
  }
  if (proposal_.head) found = releases::without(repository, *proposal_.head, std::move(found));
  return later_[key] = std::move(found);
}

const Review& Past::since(const releases::Release& release, const ObjectId& tree, const Renames& known) {
  auto key = std::tuple(tree_of(release.commit), tree, known);
  if (const auto found = reviews_.find(key); found != reviews_.end()) return found->second;
  Review review = engine_.diff_trees(std::get<0>(key), tree, known);
  return reviews_.emplace(std::move(key), std::move(review)).first->second;
}

}  // namespace gitapi::gate
