#include "record/disk_folders.h"

#include <cstring>
#include <set>

#include "gitapi/model/disk_file.h"
#include "gitapi/model/limits.h"

namespace gitapi::record {

std::optional<std::string> bytes_of(const std::filesystem::path& file) {
  std::error_code error;
  return std::filesystem::file_size(file, error) > kMaxFileBytes ? std::nullopt : bytes_on_disk(file);
}

DiskFolders::DiskFolders(const Checkout& checkout)
    : checkout_(checkout), top_(id_for(std::filesystem::weakly_canonical(checkout.top))) {}

ObjectId DiskFolders::id_for(const std::filesystem::path& path) const {
  const std::size_t number = paths_.size() + 1;
  ObjectId id;
  std::memcpy(id.bytes.data(), &number, sizeof number);
  paths_[id] = path;
  return id;
}

FolderEntries DiskFolders::list(const ObjectId& folder) const {
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = listed_.try_emplace(folder);
  if (!is_new || folder.is_zero()) return known->second;
  const std::filesystem::path path = paths_.at(folder);
  const auto names = std::make_shared<std::set<std::string>>();
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    const bool is_folder = entry.is_directory(error);
    const bool is_ignored = is_folder && checkout_.is_ignored && checkout_.is_ignored(entry.path(), true);
    if ((is_folder || entry.is_regular_file(error)) && !is_ignored)
      names->insert(entry.path().filename().string() + (is_folder ? "/" : ""));
  }
  known->second.owner = names;
  for (std::string_view name : *names) {
    const bool is_folder = name.ends_with('/');
    if (is_folder) name.remove_suffix(1);
    known->second.entries.push_back(
        {name, id_for(path / name), is_folder ? TreeEntry::Type::kFolder : TreeEntry::Type::kFile});
  }
  return known->second;
}

Blob DiskFolders::read(const ObjectId& file) const {
  const std::lock_guard lock(mutex_);
  std::optional<std::string> bytes = bytes_of(paths_.at(file));
  if (!bytes) return {.state = Blob::State::kUnreadable};
  const auto text = std::make_shared<const std::string>(std::move(*bytes));
  return {{text, *text}, Blob::State::kRead};
}

}  // namespace gitapi::record
