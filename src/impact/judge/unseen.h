#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "impact/judge/meeting.h"
#include "impact/judge/verdict.h"

namespace gitapi::impact {

// Judges a name that the old side does not have where the code asks for it, or whose owner is not known. Such
// a use must not pass for one that is safe.
class UnseenNames {
 public:
  UnseenNames(const Project& project, const std::deque<Changes>& changes)
      : project_(project), changes_(changes) {}

  // A member of a value of any type.
  void judge_member(const ProjectFile& file, const ScannedUse& use, const Target& target,
                    UseVerdict& verdict);
  // A name that a module or class of the library lacks.
  void judge_missing(const Meeting& meeting, UseVerdict& verdict);

 private:
  // The finding, where the library removed a member of that name and no longer has the name anywhere.
  const Finding* vanished(std::string_view name);
  // Why the use would break if the value were of one of the library's classes. Empty where it would not.
  std::string doubt_about(const ProjectFile& file, const ScannedUse& use, std::string_view name);
  bool is_defined_by_project(std::string_view name);

  const Project& project_;
  const std::deque<Changes>& changes_;
  std::map<std::string_view, const Finding*> vanished_;
  std::optional<std::unordered_set<std::string_view>> defined_;
};

}  // namespace gitapi::impact
