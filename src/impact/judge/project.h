#pragma once

#include <deque>
#include <vector>

#include "impact/fix/schedule.h"
#include "impact/judge/fates/changes.h"

namespace gitapi::impact {

struct JudgedProject {
  std::vector<JudgedUse> uses;     // those with a verdict, in the order of the files
  bool surfaces_differed = false;  // as in UseJudge
};

// A plain import may mean any of `plain`, which are among `changes`.
JudgedProject judge_project(const Project& project, const Api& before, const std::deque<Changes>& changes,
                            const std::vector<const Changes*>& plain);

}  // namespace gitapi::impact
