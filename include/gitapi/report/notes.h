#pragma once

#include <string>
#include <vector>

#include "gitapi/releases/notes.h"
#include "gitapi/releases/version.h"
#include "gitapi/report/format.h"

namespace gitapi::report {

enum class NotesStyle { kDefault, kKeepAChangelog };

// For the reports that people read: with the names that they and the policy would choose.
ReleaseNotes as_shown(ReleaseNotes notes);

// One release, under a second-level heading.
std::string notes_markdown(const ReleaseNotes& notes, NotesStyle style, const Options& options);
// Each release in turn. Those that have no API files share one line at the end.
std::string notes_markdown(const std::vector<ReleaseNotes>& releases, NotesStyle style,
                           const Options& options);
// One line: a review, with the release and each finding's section and commit.
std::string notes_json(const ReleaseNotes& notes);
std::string notes_html(const std::vector<ReleaseNotes>& releases, const Options& options);

// What the generated blocks of a changelog cover.
struct ChangelogState {
  std::vector<std::string> released;       // tags
  std::vector<std::string> pending_since;  // the tag or commit that each block of unreleased work starts from
};
ChangelogState state_of(const std::string& changelog, const std::vector<Version>& tagged);

// The changelog with this release's Markdown above the other releases, between two comments. Where
// those are there already, what is between them is replaced; if someone edited it, that throws Error.
// Where the release has a heading that was written by hand, the notes go under it. `tagged` tells the
// heading of a version that is out from that of the coming one.
std::string with_release(const std::string& changelog, const ReleaseNotes& notes, const std::string& markdown,
                         const std::vector<Version>& tagged = {});

}  // namespace gitapi::report
