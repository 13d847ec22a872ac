#pragma once

#include <optional>

#include "gitapi/releases/notes.h"
#include "gitapi/releases/releases.h"

namespace gitapi::releases {

// Whether the versions up to `last` follow the calendar, and so promise nothing.
bool is_calendar(const Releases& releases, const Release& last);

// What to call a release of `head`. `changes` sums up all that happened since `last`. There is no advice
// without a change, for calendar versions, or where an unreadable file may hide a break.
std::optional<VersionAdvice> advise(const git::Repository& repository, const Releases& releases,
                                    const Release& last, const ObjectId& head, const Summary& changes);

}  // namespace gitapi::releases
