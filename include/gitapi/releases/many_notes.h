#pragma once

#include <vector>

#include "gitapi/releases/release_notes.h"

namespace gitapi::releases {

// The notes of each span, in that order. Several are made at once, so `hooks.narrow` runs on any thread.
std::vector<ReleaseNotes> notes_of_each(engine::Engine& engine, const Releases& releases,
                                        const std::vector<ReleaseSpan>& spans, const NotesHooks& hooks);

}  // namespace gitapi::releases
