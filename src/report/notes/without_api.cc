#include "report/notes/without_api.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/wording.h"

namespace gitapi::report {

ReleaseList list_releases(const std::vector<ReleaseNotes>& releases) {
  const auto is_bare = [](const ReleaseNotes& notes) { return !notes.review.has_api && !notes.name.empty(); };
  const auto count = std::ranges::count_if(releases, is_bare);
  ReleaseList list;
  std::vector<std::string> runs;
  for (auto notes = releases.begin(); notes != releases.end();) {
    if (count < 2 || !is_bare(*notes)) {
      list.told.push_back(&*notes++);
      continue;
    }
    const auto end = std::find_if_not(notes, releases.end(), is_bare);
    runs.insert(runs.begin(),
                end - notes == 1 ? notes->name : fmt::format("{} to {}", (end - 1)->name, notes->name));
    notes = end;
  }
  if (!runs.empty()) list.rest = fmt::format("{} releases have no API files: {}.", count, in_words(runs));
  return list;
}

}  // namespace gitapi::report
