#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "impact/judge/unseen.h"
#include "impact/judge/verdict.h"
#include "impact/resolve/resolver.h"
#include "impact/resolve/subclasses.h"

namespace gitapi::impact {

// Says what a change does to each use.
class UseJudge {
 public:
  // A plain import may mean any of `plain`, which are among `changes`.
  UseJudge(const Project& project, const Api& before, const std::deque<Changes>& changes,
           const std::vector<const Changes*>& plain);

  // Gives each verdict that says something.
  void judge_file(const ProjectFile& file, const std::function<void(UsePart, UseVerdict&&)>& take);
  // For each verdict, once all files are judged.
  void settle(UseVerdict& verdict) const { unseen_.settle(verdict); }
  // Whether some use has fared differently on two of the plain surfaces.
  bool surfaces_differed() const { return surfaces_differed_; }

 private:
  // One surface for each top-level module.
  struct Reading {
    std::map<const Symbols*, const Changes*> changes;
    std::optional<Resolver> resolver;
    std::optional<Subclasses> subclasses;  // made for the first fix that needs them
  };

  const Changes& changes_for(const Symbols& surface, const Reading& reading) const;
  // Whether the way to an attribute of the value leaves out the way to the value.
  bool starts_anew(const ProjectFile& file, Value value);
  UseVerdict judge(const ProjectFile& file, const ScannedUse& use);
  // Where the code tries several imports and the new version has none of them, each is needed. Else empty.
  Targets with_no_fallback_left(const Targets& targets, const Reading& reading) const;
  UseVerdict judge_target(const ProjectFile& file, const ScannedUse& use, const Target& target,
                          Reading& reading);
  void judge_in_library(const Meeting& meeting, Reading& reading, UseVerdict& verdict);
  void judge_own_call(const ProjectFile& file, const ScannedUse& use, const Target& target, Reading& reading,
                      UseVerdict& verdict) const;
  // `classes` are the one that the use makes an instance of, and then its bases.
  void judge_abstract(const Targets& classes, const Reading& reading, UseVerdict& verdict) const;
  // Gives up the fix unless the use can reach nothing but the target, before the fix and after it.
  void doubt_fix(const Target& target, Reading& reading, UseVerdict& verdict) const;

  const Project& project_;
  const std::deque<Changes>& changes_;
  std::deque<Reading> readings_;
  UnseenNames unseen_;
  bool surfaces_differed_ = false;
};

}  // namespace gitapi::impact
