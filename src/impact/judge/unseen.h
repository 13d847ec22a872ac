#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <unordered_map>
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

  // A large library has lost some member of almost any name, so only the classes that the code is seen to use
  // are suspected. Each target is noted before any verdict is settled.
  void note(const Target& target);
  void settle(UseVerdict& verdict) const;

 private:
  // What is known of a member's name, whoever has it.
  struct MemberName {
    const Finding* vanished = nullptr;  // a library removed it, and no longer has the name anywhere
    bool is_builtin = false;
    bool is_own = false;      // a class of the project defines it
    bool is_another = false;  // a library other than the one that lost it has it
  };

  const MemberName& about(std::string_view name);
  bool is_defined_by_project(std::string_view name);
  void suspect(const ProjectFile& file, const ScannedUse& use, std::string_view name, UseVerdict& verdict);

  const Project& project_;
  const std::deque<Changes>& changes_;
  std::unordered_map<std::string_view, MemberName> names_;
  std::optional<std::unordered_set<std::string_view>> defined_;
  std::unordered_set<const Symbol*> used_classes_;
};

}  // namespace gitapi::impact
