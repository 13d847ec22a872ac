#include "tree/pairing/twins.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "gitapi/model/text.h"

namespace gitapi::tree {
namespace {

// Empty files are all alike.
bool tells(SurfaceFiles& set, const git::TreeEntry& entry) {
  const ApiFile* file = set.load(entry);
  return file != nullptr && file->type != nullptr && (file->type->is_read_in_pairs || !file->names().empty());
}

std::size_t same_folder_names(const SurfaceFiles& a, const SurfaceFiles& b) {
  return shared_start(a.path(), b.path()) + shared_end(a.path(), b.path());
}

}  // namespace

Likeness likeness_of(SurfaceFiles& a, SurfaceFiles& b) {
  if (a.entries().size() > b.entries().size()) return likeness_of(b, a);
  const auto same =
      std::ranges::count_if(a.entries(), [&](const git::TreeEntry& entry) { return b.has_blob(entry.id); });
  return {static_cast<std::size_t>(same), same_folder_names(a, b)};
}

std::size_t unlike_lines(SurfaceFiles& a, SurfaceFiles& b) {
  std::unordered_map<std::size_t, std::ptrdiff_t> surplus;  // by a line's hash
  for (SurfaceFiles* set : {&a, &b}) {
    for (const git::TreeEntry& entry : set->entries()) {
      if (set->load(entry) == nullptr) continue;
      const SharedBytes text = set->bytes(entry.name);
      for (const std::string_view line : split(text.bytes, '\n'))
        surplus[std::hash<std::string_view>()(trimmed(line))] += set == &a ? 1 : -1;
    }
  }
  std::size_t count = 0;
  for (const auto& [line, more] : surplus) count += static_cast<std::size_t>(std::abs(more));
  return count;
}

void TwinFinder::index() {
  for (const std::string& path : side_.paths()) {
    SurfaceFiles& set = side_.at(path);
    for (const git::TreeEntry& entry : set.entries()) by_blob_[entry.id].add(path, sets_.size());
    sets_.push_back(&set);
  }
}

std::optional<Twin> TwinFinder::find(SurfaceFiles& set, const std::function<bool(SurfaceFiles&)>& admits) {
  if (sets_.empty()) index();
  std::map<std::size_t, std::size_t> shared;
  for (const git::TreeEntry& entry : set.entries()) {
    const auto holders = by_blob_.find(entry.id);
    if (holders == by_blob_.end() || !tells(set, entry)) continue;
    for (const std::size_t holder : holders->second.near(set.path())) ++shared[holder];
  }
  std::optional<Twin> best;
  for (const auto& [holder, blobs] : shared) {
    SurfaceFiles& other = *sets_[holder];
    if (4 * blobs < std::min(set.entries().size(), other.entries().size())) continue;
    const Likeness likeness{blobs, same_folder_names(set, other)};
    if ((!best || likeness > best->likeness) && other.type() == set.type() && admits(other))
      best = {&other, likeness};
  }
  return best;
}

}  // namespace gitapi::tree
