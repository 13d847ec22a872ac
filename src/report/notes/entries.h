#pragma once

#include <string>

#include "gitapi/releases/notes.h"
#include "gitapi/report/format.h"
#include "report/groups.h"

namespace gitapi::report {

// Writes findings as the Markdown lists that both styles of notes are made of.
class NotesEntries {
 public:
  NotesEntries(const ReleaseNotes& notes, const Groups& groups, const Options& options)
      : notes_(notes), groups_(groups), options_(options) {}

  // An entry for each cause, then a line for each module's additions. `marks_breaks` is for a list
  // whose heading does not say that they are.
  std::string list(const Findings& findings, bool marks_breaks) const;

 private:
  bool verbose() const { return options_.view == View::kVerbose; }
  std::string entry_key(const Finding& finding) const;
  std::vector<Findings> alike_together(const Findings& findings) const;
  std::string entry(const Findings& alike, bool marks_breaks) const;
  std::string group_of(const Finding& leader) const;
  std::string additions(const Findings& findings) const;
  // Past a few commits it is cut short, or with `all_or_none` left out.
  std::string credit(const Findings& findings, bool all_or_none) const;

  const ReleaseNotes& notes_;
  const Groups& groups_;
  const Options& options_;
};

}  // namespace gitapi::report
