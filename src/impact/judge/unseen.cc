#include "impact/judge/unseen.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/operators.h"
#include "impact/judge/callees.h"
#include "impact/judge/calls.h"
#include "impact/resolve/arguments.h"

namespace gitapi::impact {
namespace {

// A value of an unknown type is far more often a string or a list than anything of the library's.
bool is_builtin_member(std::string_view name) {
  static const python::Namespace kCommonTypes{
      .lineage = {"str", "bytes", "list", "dict", "set", "int", "BaseException"}};
  return !python::builtin_supplier(kCommonTypes, {std::string(name), python::Member::Kind::kCallable})
              .empty() ||
         !python::builtin_supplier(kCommonTypes, {std::string(name)}).empty();
}

}  // namespace

const Finding* UnseenNames::vanished(std::string_view name) {
  const auto [entry, is_new] = vanished_.try_emplace(name);
  if (!is_new || is_builtin_member(name)) return entry->second;
  for (const Changes& changes : changes_) {
    const auto found = changes.changed_members().find(name);
    if (found != changes.changed_members().end() && found->second.loss != nullptr &&
        (changes.after() == nullptr || !changes.after()->has_anywhere(name)))
      return entry->second = found->second.loss;
  }
  return nullptr;
}

std::string UnseenNames::doubt_about(const ProjectFile& file, const ScannedUse& use, std::string_view name) {
  const bool is_called = use.role == Role::kCalled;
  const Arguments arguments = is_called ? file.scan.terms.arguments(use.arguments) : Arguments();
  if (arguments.keywords.empty() && is_builtin_member(name)) return {};
  for (const Changes& changes : changes_) {
    const auto found = changes.changed_members().find(name);
    if (found == changes.changed_members().end()) continue;
    for (const Symbol* method : found->second.called_anew) {
      UseVerdict trial;
      if (is_called && !use.guard.signature) judge_call(arguments, on_parameters(changes, *method), trial);
      if (std::ranges::count(trial.hits, Severity::kBreaking, &Hit::severity) > 0)
        return fmt::format("the value's type is not known, and {} no longer takes such a call", method->name);
    }
    const Symbol* gone = found->second.taken;
    if (gone == nullptr || use.guard.name || is_builtin_member(name) || is_defined_by_project(name)) continue;
    const bool fitted = gone->subject == Subject::kMethod
                            ? is_called && (gone->signature.empty() || binds(arguments, gone->signature))
                            : !is_called;
    if (fitted) return fmt::format("the value's type is not known, and {} is gone", gone->name);
  }
  return {};
}

bool UnseenNames::is_defined_by_project(std::string_view name) {
  if (!defined_) {
    defined_.emplace();
    for (const ProjectFile& file : project_.files()) {
      for (const ScannedClass& type : file.scan.classes) {
        for (const auto& member : type.members) defined_->insert(member.first);
        for (const auto& field : type.fields) defined_->insert(field.first);
      }
    }
  }
  return defined_->contains(name);
}

void UnseenNames::judge_member(const ProjectFile& file, const ScannedUse& use, const Target& target,
                               UseVerdict& verdict) {
  const bool is_written = target.missing_depth >= 0 && target.missing_depth < use.written;
  const bool is_set = target.missing_depth == 0 && (use.role == Role::kStored || use.role == Role::kOverride);
  if (!is_written || is_set || use.role == Role::kImported || target.is_optional) return;
  const Finding* finding = vanished(target.missing);
  if (finding == nullptr) {
    if (target.kind == Target::Kind::kAnything && !use.guard.typing)
      verdict.unjudged = doubt_about(file, use, target.missing);
  } else if (is_defined_by_project(target.missing)) {
    verdict.unjudged =
        fmt::format("the library no longer has any {0}, and this may be its {0} or your own", target.missing);
  } else {
    verdict.hits.push_back(
        {finding, Severity::kRisky,
         fmt::format("check the type of this value: the library no longer has any {}", target.missing)});
  }
}

void UnseenNames::judge_missing(const Meeting& meeting, UseVerdict& verdict) {
  const auto& [file, use, target, changes] = meeting;
  const Symbol& owner = *target.last();
  if (!meeting.is_written(target.missing_depth) || python::is_special_name(target.missing)) return;
  const bool is_class = owner.subject == Subject::kClass;
  // It may be of a subclass that had the name.
  if (is_class && target.own.file == nullptr) judge_member(file, use, target, verdict);
  if (!verdict.hits.empty() || use.guard.name || use.guard.typing || use.role == Role::kStored ||
      use.role == Role::kOverride)
    return;
  const Symbol* now = changes.of(owner).now;
  if (now != nullptr && now->find(target.missing) != nullptr)
    return;  // the code is written for the new version
  if (owner.subject == Subject::kModule ||
      (is_class && target.missing.starts_with('_') && !is_defined_by_project(target.missing)) ||
      (is_class && target.missing.starts_with('_') && target.form == Target::Form::kSuper))
    verdict.off_record = target.written(fmt::format("{}.{}", owner.name, target.missing));
}

}  // namespace gitapi::impact
