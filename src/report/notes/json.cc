#include "gitapi/report/notes.h"
#include "report/json_value.h"
#include "report/notes/sections.h"

namespace gitapi::report {

std::string notes_json(const ReleaseNotes& notes) {
  Json review = json_of(notes.review);
  JsonObject release(4);
  release.add_unless_empty("name", notes.name);
  release.add_unless_empty("previous", notes.previous);
  release.add("date", notes.date);
  // Scripts read this as the version that follows `previous`, which a tag has settled.
  release.add_unless_empty("next_version", notes.advice ? notes.advice->version : notes.name);
  review["release"] = release.take();

  auto written = review["findings"].begin();
  for (const Finding& finding : notes.review.findings) {
    (*written)["section"] = name_of(section_of(finding));
    if (const CommitInfo* commit = notes.background.credit_for(finding))
      (*written)["commit"] = json_of(*commit);
    ++written;
  }
  return json_line(review);
}

}  // namespace gitapi::report
