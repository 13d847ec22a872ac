#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gitapi/impact/impact.h"
#include "impact/code/project.h"
#include "impact/judge/verdict.h"

// Which of the fixes are made, since the uses of one import or alias depend on each other.
namespace gitapi::impact {

struct JudgedUse {
  const ProjectFile* file = nullptr;
  UsePart part;
  UseVerdict verdict;

  int line() const { return file->scan.uses[part.use].line; }  // of the program
  Use shown(std::string advice) const;
};

// The next run finds a use by its old name. So an import or an alias keeps that name while any use through
// it still needs an edit by hand.
void hold_back_moves(std::vector<JudgedUse>& judged);

// Gives a remark for each file that had to be left as it is.
std::vector<std::string> apply_fixes(const Project& project, std::vector<JudgedUse>& judged,
                                     const std::function<bool(const Rewrite&)>& store);

}  // namespace gitapi::impact
