#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/change.h"
#include "gitapi/model/commit_info.h"
#include "gitapi/model/verdict.h"

namespace gitapi {

// One cause, and every place that it reaches.
struct Finding : Edit {
  std::string fingerprint;
  Stability stability = Stability::kStable;
  std::string symbol;
  std::string from;
  std::string headline;  // what happened, for a line in a terminal
  std::string message;   // the headline as a sentence, and whom it breaks
  std::vector<std::string> surfaces;
  std::vector<Occurrence> occurrences;  // never empty; the first is `symbol` itself
  bool merge_only = false;
};

enum class FileStatus { kAdded, kRemoved, kModified, kRenamed };

struct ChangedFile {
  std::string path;
  std::string from;  // the old path, where its folder moved or was copied
  FileStatus status = FileStatus::kModified;
  bool cosmetic = false;
};

struct Diagnostic {
  enum class Level { kWarning, kError };
  Level level = Level::kError;  // an error means that the file could not be read
  std::string file;
  int line = 1;
  Side side = Side::kAfter;
  std::string message;
};

// All that a report sees.
struct Review {
  std::optional<ObjectId> base;
  std::optional<ObjectId> head;
  std::optional<CommitInfo> commit;
  std::vector<Finding> findings;  // most severe first
  std::vector<ChangedFile> files;
  std::vector<Diagnostic> diagnostics;
  bool has_api = true;             // false where neither side holds any API file
  std::optional<Verdict> verdict;  // from `check` and `review`
  std::string first_release;       // from `history`: the first release tag with this commit
};

struct Summary {
  int breaking = 0;
  int risky = 0;
  int compatible = 0;
  int docs = 0;
  Bump bump = Bump::kNone;
  bool complete = true;
};

Summary summarize(const Review& review);

// The fingerprint that a finding with this edit has when `place` is its first occurrence.
// Users store these, so the recipe never changes.
std::string fingerprint_of(const Edit& edit, const Occurrence& place);

// A rule's headline, or a part of one, with the finding's values in its holes.
std::string fill_holes(std::string_view pattern, const Finding& finding);

// Sets all that a finding derives from its edit and occurrences. Call it again after dropping some.
void derive_from_occurrences(Finding& finding);

std::string_view name_of(FileStatus status);
std::string_view name_of(Diagnostic::Level level);

}  // namespace gitapi
