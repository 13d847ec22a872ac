#include "gitapi/model/folders.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi {

const TreeEntry* FolderEntries::find(std::string_view name) const {
  const auto found = std::ranges::find(entries, name, &TreeEntry::name);
  return found != entries.end() ? &*found : nullptr;
}

std::optional<TreeEntry> WholeTree::find(std::string_view path) const {
  if (path.empty()) return TreeEntry{path, top, TreeEntry::Type::kFolder};
  const std::string_view name = last_part(path, '/');
  const FolderEntries folder = list(parent_of(path, '/'));
  const TreeEntry* entry = folder.find(name);
  return entry != nullptr ? std::optional(TreeEntry{name, entry->id, entry->type}) : std::nullopt;
}

FolderEntries WholeTree::list(std::string_view folder) const {
  const std::optional<TreeEntry> entry = find(folder);
  return entry && entry->is_folder() ? folders->list(entry->id) : FolderEntries();
}

Blob WholeTree::read(std::string_view path) const {
  const std::optional<TreeEntry> entry = find(path);
  if (entry && entry->type == TreeEntry::Type::kSymlink) return {.state = Blob::State::kUnreadable};
  return entry && entry->type == TreeEntry::Type::kFile ? folders->read(entry->id) : Blob();
}

}  // namespace gitapi
