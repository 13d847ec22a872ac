#pragma once

#include "impact/judge/fates/changes.h"
#include "impact/resolve/target.h"

namespace gitapi::impact {

// One use, and one place where it leads on the old side.
struct Meeting {
  const ProjectFile& file;
  const ScannedUse& use;
  const Target& target;
  const Changes& changes;

  bool is_written(int depth) const { return depth >= 0 && depth < use.written; }
  bool is_written(const Step& step) const { return is_written(step.depth); }
  // The use writes the step, or starts with a name that stands for it.
  bool shows(const Step& step) const { return step.depth >= 0 && step.depth <= use.written; }
  Arguments arguments() const { return file.scan.terms.arguments(use.arguments); }
};

}  // namespace gitapi::impact
