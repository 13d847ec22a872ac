#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "gitapi/engine/engine.h"
#include "gitapi/gate/proposal.h"
#include "gitapi/releases/surface_releases.h"

namespace gitapi::gate {

using Tags = std::vector<const releases::Release*>;

inline releases::Whereabouts whereabouts(const Occurrence& place) {
  return {place.surface, place.file, place.symbol};
}

// The releases that come before a proposal, and how they differ from it. Each is compared only once. What
// the clone lacks throws Error.
class Past {
 public:
  Past(engine::Engine& engine, const Proposal& proposal) : engine_(engine), proposal_(proposal) {}

  engine::Engine& engine() const { return engine_; }
  const Proposal& proposal() const { return proposal_; }
  const releases::SurfaceReleases& tags();

  // First the one that `notes` would start from once the change has landed, which may be newer than the
  // branch. A release made in the course of the change may have its break already, so the one before follows.
  const Tags& latest(const releases::Releases& family);
  // The family that the place goes by; null where none has a release before the change.
  const releases::Releases* family_of(const Occurrence& place);
  // Of that family; empty where there is none.
  const Tags& latest(const Occurrence& place);
  // The tags that came after those, that may be releases of the place, and that lack the change.
  const Tags& later(const Occurrence& place);

  ObjectId tree_of(const ObjectId& commit) const { return engine_.repository().commit(commit).tree; }
  const Review& since(const releases::Release& release, const ObjectId& tree, const Renames& known = {});

 private:
  engine::Engine& engine_;
  const Proposal& proposal_;
  std::optional<releases::SurfaceReleases> tags_;
  std::map<const releases::Releases*, Tags> latest_;
  std::map<std::pair<std::vector<const releases::Releases*>, Tags>, Tags> later_;
  std::map<std::tuple<ObjectId, ObjectId, Renames>, Review> reviews_;
};

}  // namespace gitapi::gate
