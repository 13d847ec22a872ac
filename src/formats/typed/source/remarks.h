#pragma once

#include <optional>
#include <string>

#include "formats/typed/source/sources.h"
#include "formats/typed/verdict.h"

namespace gitapi::formats::typed {

// What the annotations on a declaration, and on the types around it, tell its users.
struct Remarks {
  Stability stability = Stability::kStable;
  bool is_marked = false;         // an annotation makes it less than stable
  bool warns_subclasses = false;  // extending it takes an opt-in
  std::optional<std::string> deprecation;
  const source::File* source_file = nullptr;  // null where the source was not read, or lacks it
  int source_line = 0;
};

// From the API file alone, which has annotations only where metalava wrote it.
Remarks listed_remarks(const Version& version);
// From the source too.
Remarks all_remarks(const Version& version, source::Sources::Reach furthest = source::Sources::Reach::kAll);

}  // namespace gitapi::formats::typed
