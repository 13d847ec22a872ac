#include "formats/typed/format.h"

#include <algorithm>

#include "formats/typed/compare.h"
#include "formats/typed/modules.h"
#include "formats/typed/pairing/tracking.h"
#include "formats/typed/rules/kinds.h"

namespace gitapi::formats::typed {
namespace {

bool lists_anything(const Module& module) {
  return std::ranges::any_of(module, [](const auto& api) { return !api->blocks().empty(); });
}

void note_unreadable(const Language& language, FileSet& set, const TypedFormat::Files& files, Side side,
                     ModulePair& module) {
  std::set<std::string_view>& lines = module.unreadable[static_cast<std::size_t>(side)];
  for (const auto& file : files) lines.insert(file.content->skipped.begin(), file.content->skipped.end());
  // A file that was left out is one part of a layered whole, so what the others lack may be in it.
  if (language.has_layers() && files.size() < set.file_names().size()) lines.insert(name_of(side));
}

void note_missing_source(Judgement& judgement) {
  const auto harmful = std::ranges::find_if(
      judgement.changes, [](const Change& change) { return change.edit.severity > Severity::kCompatible; });
  if (harmful == judgement.changes.end()) return;
  judgement.diagnostics.push_back(
      {Diagnostic::Level::kWarning, harmful->place.file, 1, harmful->place.side,
       "the source beside it is not in this clone, so the file alone decides; --fetch gets the source",
       true});
}

}  // namespace

TypedFormat::Files TypedFormat::files_of(FileSet& files, const FileType& type,
                                         bool (*wanted)(std::string_view)) {
  Files listings;
  for (const LoadedFile& file : files.files(type, wanted)) listings.push_back(loaded_as<Listing>(file));
  return listings;
}

// It describes an API that users already had. An empty file is no such description.
bool TypedFormat::is_first_of_its_kind(const Surface& surface) const {
  if (!surface.before.changed.empty() || !files_of(*surface.before.files).empty()) return false;
  const Files companions = companions_of(*surface.before.files);
  const std::vector<std::string_view> names = surface.before.files->file_names();
  return !companions.empty() && std::ranges::none_of(surface.after.changed, [&](const LoadedFile& file) {
    return std::ranges::binary_search(names, file.name) &&
           std::ranges::count(companions, file.name, &Loaded<Listing>::name) == 0;
  });
}

Judgement TypedFormat::compare(const Differences& differences) const {
  Modules old_modules(*this, &differences.before);
  Modules new_modules(*this, &differences.after);
  std::deque<ModulePair> modules;
  for (const Surface& surface : differences.surfaces) {
    // A copy is followed type by type, like any other new module.
    const bool is_new = surface.standing == Standing::kNew;
    if (!is_new && is_first_of_its_kind(surface)) continue;
    FileSet& old_set = *surface.before.files;
    FileSet& new_set = *surface.after.files;
    const Files before = is_new ? Files() : files_of(old_set);
    const Files after = files_of(new_set);
    ModulePair& module = modules.emplace_back();
    module.having = [&](Side side, std::string_view key) {
      return (side == Side::kBefore ? old_modules : new_modules).having(key);
    };
    if (!is_new) note_unreadable(language, old_set, before, Side::kBefore, module);
    note_unreadable(language, new_set, after, Side::kAfter, module);
    const bool has_moved = !is_new && old_set.path() != new_set.path();
    module.before = old_modules.open(
        old_set, before, has_moved ? differences.before.surface_name(old_set.path()) : surface.name, after);
    module.after = new_modules.open(new_set, after, surface.name, before);
    if (before.empty()) continue;

    source::Sources& code = new_modules.sources_beside(new_set, (after.empty() ? before : after)[0].name);
    code.other_side = &old_modules.sources_beside(old_set, before[0].name);
    // A file that moves in from a folder of its own described the code that it now lies beside.
    if (has_moved && !after.empty() && code.other_side->is_empty()) {
      code.other_side = &old_modules.sources_beside(old_set, after[0].name);
      for (const auto& api : module.before) api->sources = code.other_side;
    }
    code.other_side->other_side = &code;
    if (lists_anything(module.before) && !lists_anything(module.after) && module.unreadable[1].empty())
      infer_what_stays(language, module, code, substitutes_of(new_set));
  }
  Judgement judgement = compare_modules(language, modules, differences.hints);
  finish(modules, differences, judgement);
  if (old_modules.lacks_source() || new_modules.lacks_source()) note_missing_source(judgement);
  return judgement;
}

std::vector<const RuleInfo*> TypedFormat::common_kinds() {
  return {&kClassAdded,        &kClassRemoved,      &kSymbolMoved,      &kMethodAdded,
          &kMethodRemoved,     &kAttributeAdded,    &kAttributeRemoved, &kAttributeTypeChanged,
          &kEnumValue.added,   &kEnumValue.removed, &kSymbolRenamed,    &kKindChanged,
          &kModifierChanged,   &kOverrideRemoved,   &kParamAdded,       &kParamRemoved,
          &kParamMoved,        &kParamTypeChanged,  &kParamOptional,    &kParamRequired,
          &kReturnTypeChanged, &kSurfaceRemoved,    &kSurfaceUntracked, &kMovedUp};
}

}  // namespace gitapi::formats::typed
