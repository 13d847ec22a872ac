#include "gitapi/tree/source_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::tree {
namespace {

constexpr std::size_t kSourceBudget = std::size_t{40} << 20;
constexpr std::size_t kRememberedSourceEntries = 100'000;
constexpr std::size_t kMostSourceFiles = 1'000'000;

using SharedFolder = std::shared_ptr<const SourceFolder>;

void append_id(std::string& text, const ObjectId& id) { text.append(id.bytes.begin(), id.bytes.end()); }

SharedFolder sealed(SourceFolder folder) {
  std::ranges::sort(folder.folders, {}, &SourceFolder::Child::name);
  std::string content;
  folder.size = folder.files.size();
  for (const SourceFile& file : folder.files) {
    ((content += file.type == TreeEntry::Type::kSymlink ? 'l' : 'f') += file.name) += '\0';
    append_id(content, file.id);
  }
  for (const SourceFolder::Child& child : folder.folders) {
    ((content += 'd') += child.name) += '\0';
    append_id(content, child.folder->id);
    folder.size += child.folder->size;
  }
  // A few trees that repeat each other can spell billions of paths.
  if (folder.size > kMostSourceFiles)
    throw Error(
        fmt::format("the packages have more than {} files, which is past the limit", kMostSourceFiles));
  folder.id = git::digest(content);
  return std::make_shared<const SourceFolder>(std::move(folder));
}

// Null where there is no such version.
SharedFile bring_to_front(std::span<std::pair<ObjectId, SharedFile>> versions, const ObjectId& id) {
  const auto found = std::ranges::find_if(
      versions, [&](const auto& each) { return each.first == id && each.second != nullptr; });
  if (found == versions.end()) return nullptr;
  std::rotate(versions.begin(), found, found + 1);
  return versions.front().second;
}

// Lays the later folders under the first. Where two have one file, the first's counts, as on a search path.
SourceFolder::Child overlay(std::vector<SourceFolder::Child> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  std::map<std::string_view, SourceFile> files;
  std::map<std::string_view, std::vector<SourceFolder::Child>> below;
  for (const SourceFolder::Child& part : parts) {
    const auto placed = [&](auto item) {
      if (item.path.empty()) item.path = path_in(part.path == "." ? "" : part.path, item.name);
      return item;
    };
    for (const SourceFile& file : part.folder->files) files.try_emplace(file.name, placed(file));
    for (const SourceFolder::Child& child : part.folder->folders) below[child.name].push_back(placed(child));
  }
  SourceFolder folder;
  for (auto& [name, file] : files) folder.files.push_back(std::move(file));
  for (auto& [name, children] : below) folder.folders.push_back(overlay(std::move(children)));
  return {parts[0].name, sealed(std::move(folder)), parts[0].path};
}

}  // namespace

SourceStore::SourceStore(const FileStore& files, const SourceFiling& filing, const SourceFormat& format,
                         bool plain)
    : files_(files),
      filing_(filing),
      format_(format),
      plain_(plain),
      folders_(kRememberedSourceEntries),
      parsed_(kSourceBudget) {}

std::optional<SourceFile> SourceStore::source_file(const TreeEntry& entry) const {
  using enum SourceFiling::Role;
  const SourceFiling::Role role = is_file(entry) ? filing_.role_of(entry.name) : kNone;
  if (role == kMarker) return SourceFile{std::string(entry.name)};
  if (role == kSource) return SourceFile{std::string(entry.name), entry.id, entry.type};
  return std::nullopt;
}

SourceStore::Folder SourceStore::read_folder(const ObjectId& tree, const SourceRoot& root,
                                             const std::string& name, int depth) const {
  if (depth > kMaxFolderDepth)
    throw Error(fmt::format("folders nest deeper than the limit of {}", kMaxFolderDepth));
  const ObjectId key =
      root.left_out.empty() ? tree : git::digest(join(root.left_out, "\n") + '\0' + name + '\0' + tree.hex());
  if (!plain_) {
    const std::lock_guard lock(mutex_);
    if (const Folder* known = folders_.find(key)) return *known;
  }
  const auto is_left_out = [&](std::string_view last) {
    if (root.left_out.empty()) return false;
    const std::string module = filing_.module_of(path_in(name, last));
    return std::ranges::any_of(root.left_out,
                               [&](const std::string& glob) { return glob_matches(glob, module); });
  };
  SourceFolder folder;
  const FolderEntries listed = files_.list(tree);
  for (const TreeEntry& entry : listed.entries) {
    if (entry.is_folder()) {
      if (is_left_out(entry.name)) continue;
      if (Folder child = read_folder(entry.id, root, path_in(name, entry.name), depth + 1))
        folder.folders.push_back({std::string(entry.name), std::move(child)});
    } else if (std::optional<SourceFile> file = source_file(entry); file && !is_left_out(entry.name)) {
      folder.files.push_back(std::move(*file));
    }
  }
  const std::size_t weight = folder.files.size() + folder.folders.size();
  Folder read = weight > 0 ? sealed(std::move(folder)) : nullptr;
  const std::lock_guard lock(mutex_);
  folders_.insert(key, read, weight);
  return read;
}

SourceTree SourceStore::lay_out(const std::vector<SourceRoot>& roots) const {
  std::vector<SourceFolder::Child> parts;
  for (const SourceRoot& root : roots) {
    const std::string last(last_part(root.name, '/'));
    const std::string path = root.path.empty() ? "." : root.path;
    SourceFolder home;
    if (!root.is_folder) {
      home.files.push_back({last, root.id, TreeEntry::Type::kFile, path});
    } else if (Folder folder = read_folder(root.id, root, root.name, 0)) {
      home.folders.push_back({last, std::move(folder), path});
    } else {
      continue;
    }
    // The namespaces above it have no files of their own.
    std::string_view above = parent_of(path, '/');
    for (std::string_view name = parent_of(root.name, '/'); !name.empty(); name = parent_of(name, '/')) {
      home = {.folders = {{std::string(last_part(name, '/')), sealed(std::move(home)), std::string(above)}}};
      above = parent_of(above, '/');
    }
    parts.push_back({"", sealed(std::move(home))});
  }
  return {parts.empty() ? sealed({}) : overlay(std::move(parts)).folder, this};
}

SharedFile SourceStore::load(const SourceFile& file, std::string_view name) const {
  if (file.type == TreeEntry::Type::kSymlink) return linked_file();
  std::shared_ptr<Versions> versions;
  SharedFile like;
  {
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<Versions>* known = parsed_.find(name);
    versions = known != nullptr ? *known : std::make_shared<Versions>();
    if (SharedFile content = bring_to_front(*versions, file.id)) return content;
    like = versions->front().second;
    if (known == nullptr) parsed_.insert(std::string(name), versions, sizeof(Versions));
  }
  const std::optional<git::SizedObject> found =
      file.id.is_zero() ? git::SizedObject{0, git::Object()} : files_.repository().find_within_limit(file.id);
  if (!found) return nullptr;
  if (!found->object) return oversized_file(found->size);
  SharedFile content = format_.read(found->object->bytes, like);
  const std::size_t weight = sizeof(ApiFile) + content->weight(found->size);
  const std::lock_guard lock(mutex_);
  // Another thread may have been quicker.
  if (SharedFile known = bring_to_front(*versions, file.id)) return known;
  // The oldest is freed once the lock is released.
  versions->back().first = file.id;
  versions->back().second.swap(content);
  // One that takes another's place adds little. It still counts, so that files which a history has lost age.
  parsed_.insert(std::string(name), versions, content == nullptr ? weight : weight / versions->size());
  return bring_to_front(*versions, file.id);
}

void SourceStore::fail_missing(const std::string& path, const ObjectId& id) const {
  git::fail_missing_file(files_.repository(), path, id);
}

}  // namespace gitapi::tree
