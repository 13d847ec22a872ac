#include "tree/pairing/holdings.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::tree {
namespace {

bool is_stranger(const git::TreeEntry& entry, const ApiFile* file) {
  return file != nullptr && type_under(entry.name, *file) == nullptr && !file->is_damaged();
}

std::vector<std::string_view> names_in(const ApiFile* file) {
  return file != nullptr ? file->names() : std::vector<std::string_view>();
}

}  // namespace

Holdings::Holdings(const std::vector<SurfacePair>& pairs) {
  for (const SurfacePair& pair : pairs) {
    for (const auto& [before, after] : pair.files) {
      if (before && after) continue;
      const git::TreeEntry& entry = before ? *before : *after;
      const ApiFile* file = (before ? pair.before : pair.after)->load(entry);
      if (!is_stranger(entry, file) && names_in(file).empty()) by_file_name_.insert(entry.name);
    }
  }
}

std::vector<std::string_view> Holdings::of(SurfaceFiles& set, const git::TreeEntry& entry) const {
  const ApiFile* file = set.load(entry);
  if (is_stranger(entry, file)) return {};
  return by_file_name_.contains(entry.name) ? std::vector{entry.name} : names_in(file);
}

NameSet Holdings::of(SurfaceFiles& set) const {
  NameSet names;
  for (const git::TreeEntry& entry : set.entries()) {
    for (const std::string_view name : of(set, entry)) names.insert(name);
  }
  return names;
}

NameSet Holdings::only_on(Side side, const SurfacePair& pair) const {
  NameSet here;
  NameSet there;
  for (const git::TreeDifference& file : pair.files) {
    std::vector<std::string_view> had;
    std::vector<std::string_view> has;
    if (file.before) had = of(*pair.before, *file.before);
    if (file.after) has = of(*pair.after, *file.after);
    // A file that says nothing on one side may still stand for the same names there.
    if (file.before && file.after && (had.empty() || has.empty())) had = has = had.empty() ? has : had;
    if (side == Side::kAfter) had.swap(has);
    here.insert(had.begin(), had.end());
    there.insert(has.begin(), has.end());
  }
  std::erase_if(here, [&](std::string_view name) { return there.contains(name); });
  return here;
}

bool plainly_overlap(SurfaceFiles& a, SurfaceFiles& b) {
  return std::ranges::any_of(a.entries(), [&](const git::TreeEntry& entry) {
    const git::TreeEntry* other = b.entry(entry.name);
    if (other == nullptr) return false;
    const std::vector<std::string_view> names = names_in(a.load(entry));
    return !names.empty() && std::ranges::count(names_in(b.load(*other)), names.front()) > 0;
  });
}

bool overlap(const NameSet& a, const NameSet& b) {
  if (a.size() > b.size()) return overlap(b, a);
  return std::ranges::any_of(a, [&](std::string_view name) { return b.contains(name); });
}

bool all_lie_under(const NameSet& names, const NameSet& roots) {
  return std::ranges::all_of(names, [&](std::string_view name) {
    for (name = parent_of(name); !name.empty(); name = parent_of(name)) {
      if (roots.contains(name)) return true;
    }
    return false;
  });
}

}  // namespace gitapi::tree
