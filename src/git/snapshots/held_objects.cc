#include "git/snapshots/held_objects.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "git/handles.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/model/disk_file.h"
#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"

namespace gitapi::git {
namespace {

ObjectId hash(std::string_view bytes, git_object_t type) {
  git_oid oid{};
  check(git_odb_hash(&oid, bytes.data(), bytes.size(), type), "hash a file");
  return id_of(oid);
}

ObjectId hold(Repository& repository, std::string bytes, git_object_t type) {
  const ObjectId id = hash(bytes, type);
  const std::size_t size = bytes.size();
  repository.handles().held.try_emplace(id,
                                        HeldObject{size, std::make_shared<std::string>(std::move(bytes))});
  return id;
}

// The id is made up from the path, so that the file never seems equal to another.
ObjectId hold_oversized(Repository& repository, const std::string& path, std::size_t size) {
  const ObjectId id = hash(path, GIT_OBJECT_TAG);
  repository.handles().held[id] = {size, nullptr};
  return id;
}

void append_entry(std::string& tree, std::string_view name, const FileVersion& version) {
  tree += version.type == TreeEntry::Type::kFolder    ? "40000 "
          : version.type == TreeEntry::Type::kSymlink ? "120000 "
                                                      : "100644 ";
  tree += name;
  tree += '\0';
  tree.append(version.id.bytes.begin(), version.id.bytes.end());
}

// Takes the files under `folder` from `at` on. Whole paths sort just as git sorts the entries of trees.
ObjectId hold_folder(Repository& repository, FilesByPath::const_iterator& at, FilesByPath::const_iterator end,
                     std::string_view folder, int depth) {
  if (depth > kMaxFolderDepth) throw Error(fmt::format("folders nest more than {} deep", kMaxFolderDepth));
  std::string tree;
  while (at != end && at->first.starts_with(folder)) {
    const std::string_view path = at->first;
    const std::size_t slash = path.find('/', folder.size());
    const std::string_view name = path.substr(0, slash).substr(folder.size());
    if (slash == std::string_view::npos) {
      append_entry(tree, name, at->second);
      ++at;
    } else {
      const ObjectId id = hold_folder(repository, at, end, path.substr(0, slash + 1), depth + 1);
      append_entry(tree, name, {id, TreeEntry::Type::kFolder});
    }
  }
  return hold(repository, std::move(tree), GIT_OBJECT_TREE);
}

}  // namespace

ObjectId hold_blob(Repository& repository, std::string bytes) {
  return hold(repository, std::move(bytes), GIT_OBJECT_BLOB);
}

ObjectId hold_file(Repository& repository, const std::string& path) {
  std::error_code no_size;
  const std::size_t size = std::filesystem::file_size(path, no_size);
  if (!no_size && size > kMaxFileBytes) return hold_oversized(repository, path, size);

  std::optional<std::string> bytes = bytes_on_disk(path, kMaxFileBytes + 1);
  if (!bytes) throw Error(fmt::format("cannot read '{}': {}", path, std::strerror(errno)));
  if (bytes->size() > kMaxFileBytes) return hold_oversized(repository, path, bytes->size());
  return hold_blob(repository, std::move(*bytes));
}

ObjectId hold_tree(Repository& repository, const FilesByPath& files) {
  auto first = files.begin();
  return hold_folder(repository, first, files.end(), "", 0);
}

ObjectId snapshot_without(Repository& repository, const ObjectId& tree, std::string_view folder,
                          const std::set<std::string, std::less<>>& file_names) {
  const std::string_view first = folder.substr(0, folder.find('/'));
  const Object object = repository.tree(tree);
  TreeCursor cursor(object.bytes);
  std::string kept;
  for (std::string_view rest = cursor.rest(); const auto entry = cursor.next(); rest = cursor.rest()) {
    if (entry->is_folder() && entry->name == first) {
      const std::string_view below = folder.substr(std::min(first.size() + 1, folder.size()));
      append_entry(kept, first, {snapshot_without(repository, entry->id, below, file_names), entry->type});
    } else if (!folder.empty() || !file_names.contains(entry->name)) {
      kept += rest.substr(0, rest.size() - cursor.rest().size());
    }
  }
  return hold(repository, std::move(kept), GIT_OBJECT_TREE);
}

}  // namespace gitapi::git
