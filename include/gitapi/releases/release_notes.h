#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/releases/notes.h"
#include "gitapi/releases/releases.h"
#include "gitapi/walk/walk.h"

namespace gitapi::releases {

// The two ends of one release's notes.
struct ReleaseSpan {
  std::optional<ObjectId> base;  // nothing for a first release
  ObjectId head;
  std::string previous;  // as in ReleaseNotes
  std::string name;
};

// The prefix of the release tags that a range names, or else of the only family that HEAD is tagged in.
// A range that names one goes before the `configured` prefix.
std::optional<std::string> tag_prefix_for(const git::Repository& repository, const std::string& range,
                                          const std::optional<std::string>& configured);

// "A..B", "A...B", "A" for A..HEAD, or "" for the last release to HEAD.
ReleaseSpan span_of(const git::Repository& repository, const Releases& releases, const std::string& range);

// One for each release of HEAD's history, highest first, after one for what HEAD has not released.
std::vector<ReleaseSpan> all_spans(const git::Repository& repository, const Releases& releases);

struct NotesHooks {
  std::function<void(Review&)> narrow;  // drops the findings that the notes should leave out
  std::function<void(std::size_t)> progress;
  engine::Engine* whole = nullptr;  // for version advice, where the notes' own engine sees only some paths
  bool wants_members = false;
  bool keeps_family = false;  // leaves out the modules that have release tags of their own
};

ReleaseNotes release_notes(engine::Engine& engine, const git::Repository& repository,
                           const Releases& releases, const ReleaseSpan& span, const NotesHooks& hooks);

}  // namespace gitapi::releases
