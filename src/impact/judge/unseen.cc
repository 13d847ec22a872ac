#include "impact/judge/unseen.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/type_names.h"
#include "impact/judge/calls/callees.h"
#include "impact/judge/calls/calls.h"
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

// The surface of one package, unlike those of goldens, which are versions of one library.
bool is_package(const Changes& changes) { return changes.find_after(changes.surface()) != nullptr; }

}  // namespace

const UnseenNames::MemberName& UnseenNames::about(std::string_view name) {
  const auto [entry, is_new] = names_.try_emplace(name);
  MemberName& known = entry->second;
  if (!is_new) return known;
  const auto is_lost_in = [&](const Changes& changes) {
    const auto found = changes.changed_members().find(name);
    return found != changes.changed_members().end() ? found->second.loss : nullptr;
  };
  const auto has_it = [&](const Changes& changes) {
    return changes.after() != nullptr && changes.after()->has_anywhere(name);
  };
  known.is_builtin = is_builtin_member(name);
  if (known.is_builtin || std::ranges::none_of(changes_, is_lost_in)) return known;
  known.is_own = is_defined_by_project(name);
  for (const Changes& changes : changes_) {
    if (known.vanished == nullptr && is_lost_in(changes) != nullptr && !has_it(changes))
      known.vanished = is_lost_in(changes);
    known.is_another |= is_package(changes) && has_it(changes);
  }
  return known;
}

void UnseenNames::suspect(const ProjectFile& file, const ScannedUse& use, std::string_view name,
                          UseVerdict& verdict) {
  const MemberName& known = about(name);
  const bool is_called = use.role == Role::kCalled;
  const Arguments arguments = is_called ? file.scan.terms.arguments(use.arguments) : Arguments();
  if (known.is_builtin && arguments.keywords.empty()) return;
  const auto fitted = [&](const Symbol* gone) {
    if (gone->subject != Subject::kMethod) return !is_called;
    return is_called && (gone->signature.empty() || binds(arguments, gone->signature));
  };
  for (const Changes& changes : changes_) {
    const auto found = changes.changed_members().find(name);
    if (found == changes.changed_members().end()) continue;
    for (const Symbol* method : found->second.called_anew) {
      UseVerdict trial;
      if (is_called && !use.guard.signature) judge_call(arguments, on_parameters(changes, *method), trial);
      if (std::ranges::count(trial.hits, Severity::kBreaking, &Hit::severity) == 0) continue;
      verdict.unjudged =
          fmt::format("the value's type is not known, and {} no longer takes such a call", method->name);
      return;
    }
    if (!use.guard.name && !known.is_builtin && !known.is_own)
      std::ranges::copy_if(found->second.taken, std::back_inserter(verdict.suspects), fitted);
  }
}

void UnseenNames::note(const Target& target) {
  for (const Step& step : target.steps) {
    if (step.symbol->subject == Subject::kClass) used_classes_.insert(step.symbol);
  }
}

void UnseenNames::settle(UseVerdict& verdict) const {
  const auto is_used = [&](const Symbol* gone) { return used_classes_.contains(gone->owner); };
  const auto gone = std::ranges::find_if(verdict.suspects, is_used);
  if (verdict.unjudged.empty() && gone != verdict.suspects.end())
    verdict.unjudged = fmt::format("the value's type is not known, and {} is gone", (*gone)->name);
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
  const MemberName& known = about(target.missing);
  if (known.vanished == nullptr) {
    if (target.kind == Target::Kind::kAnything && !use.guard.typing)
      suspect(file, use, target.missing, verdict);
  } else if (known.is_own || known.is_another) {
    verdict.unjudged = fmt::format("{0} no longer has any {1}, and this may be its {1} or {2}",
                                   python::package_of(known.vanished->symbol), target.missing,
                                   known.is_own ? "your own" : "another library's");
  } else {
    verdict.hits.push_back(
        {known.vanished, Severity::kRisky,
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
