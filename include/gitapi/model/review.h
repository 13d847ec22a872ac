#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/change.h"
#include "gitapi/model/commit_info.h"
#include "gitapi/model/naming.h"
#include "gitapi/model/rare.h"
#include "gitapi/model/verdict.h"

namespace gitapi {

// A place in a user's code.
struct Use {
  std::string file;
  int line = 1;
  int cell = 0;  // from 1, in a notebook
  std::string source;
  std::string advice;  // what to write instead, or why it could not be judged
  bool fixed = false;
};

// One cause, and every place that it reaches.
struct Finding : Edit {
  std::string fingerprint;
  Stability stability = Stability::kStable;
  std::string symbol;
  std::string from;
  std::string headline;  // what happened, for a line in a terminal
  RareText aside;        // what a command has added to the end of that
  std::string message;   // the headline as a sentence, and whom it breaks
  std::vector<std::string> surfaces;
  std::vector<Occurrence> occurrences;  // never empty; the first is `symbol` itself
  bool merge_only = false;
  std::string part_of;      // the fingerprint of the finding that leads its group
  bool unreleased = false;  // it breaks nothing that the baseline release had
  std::vector<Use> uses;
  std::vector<std::string> follows;  // the fingerprints of the findings that together cause it
  bool accepted_by_change = false;

  // The witness as a call on `symbol`; empty where there is none.
  std::string witness_text() const { return witness ? witness->text(symbol) : std::string(); }
};

enum class FileStatus { kAdded, kRemoved, kModified, kRenamed };

struct ChangedFile {
  std::string path;
  std::string from;  // the old path, where its folder moved or was copied
  FileStatus status = FileStatus::kModified;
  bool cosmetic = false;
  ObjectId before;  // its blobs; zero where a side has none
  ObjectId after;
};

struct Diagnostic {
  enum class Level { kWarning, kError };
  Level level = Level::kError;  // an error means that the file could not be read
  std::string file;
  int line = 1;
  Side side = Side::kAfter;
  std::string message;
  bool is_said_once = false;  // it holds for many commits, so a walk says it once
};

// A surface of a review's new side, changed or not.
struct SurfaceName {
  std::string name;
  std::string_view format;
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
  std::string why_no_api;          // and then what to do about it, where the files suggest something
  std::optional<Verdict> verdict;  // from `check` and `review`
  std::string first_release;       // from `history`: the first release tag with this commit
  std::vector<Use> unjudged;       // from `impact`
  Naming naming;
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
std::string fill_holes(std::string_view pattern, const Finding& finding,
                       std::string (*write_signature)(const SpelledSignature&) = nullptr);

// Sets all that a finding derives from its edit and occurrences. Call it again after dropping some.
void derive_from_occurrences(Finding& finding);

std::string_view name_of(FileStatus status);
std::string_view name_of(Diagnostic::Level level);

}  // namespace gitapi
