#include "gitapi/tree/file_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/free_memory.h"
#include "gitapi/model/limits.h"

namespace gitapi::tree {
namespace {

constexpr std::size_t kFileBudget = std::size_t{20} << 20;
// A walk reads each tree and each file that is read in pairs twice in a row: as one commit's parent, and as
// the next commit.
constexpr std::size_t kObjectBudget = std::size_t{6} << 20;
constexpr std::size_t kMostSoleSymbols = 50'000;
constexpr std::size_t kMostSearchedFolders = 64;
constexpr std::size_t kParsingOverhead = 8;  // bytes that a parser may use and free, for each that it reads
constexpr std::size_t kEntryOverhead = 2 * sizeof(ApiFile);

}  // namespace

SharedFile linked_file() {
  return untyped_file(ApiFile::Guise::kDamaged, {1, "it is a symbolic link (symlink), not the file itself"});
}

SharedFile oversized_file(std::size_t size) {
  return untyped_file(
      ApiFile::Guise::kDamaged,
      {1, fmt::format("it has {} bytes, past the size limit of {} MiB", size, kMaxFileBytes >> 20)});
}

FileStore::FileStore(const git::Repository& repository, Formats formats, const Options& options)
    : repository_(repository),
      formats_(std::move(formats)),
      plain_(options.plain),
      fetches_(options.fetch && repository.is_partial()),
      indexes_(options.scope, options.plain),
      files_(kFileBudget),
      sole_symbols_(kMostSoleSymbols),
      objects_(kObjectBudget),
      misnamed_(kMostSearchedFolders) {
  for (const auto& format : formats_) {
    if (std::ranges::count(filings_, &format->filing()) == 0) filings_.push_back(&format->filing());
  }
}

SharedFile FileStore::parse(const Filing& filing, std::string_view bytes) const {
  for (const auto& format : formats_) {
    if (&format->filing() != &filing) continue;
    if (SharedFile file = format->read(bytes)) return file;
  }
  return filing.explain_unread(bytes);
}

SharedFile FileStore::load(const Filing& filing, const git::TreeEntry& entry) {
  if (entry.type == git::TreeEntry::Type::kSymlink) return linked_file();
  {
    const std::lock_guard lock(mutex_);
    if (const SharedFile* known = files_.find(Key{entry.id, &filing})) return *known;
  }
  const std::optional<git::SizedObject> found = repository_.find_within_limit(entry.id);
  if (!found) return nullptr;
  const auto& [size, object] = *found;
  if (!object) return oversized_file(size);

  SharedFile file = parse(filing, object->bytes);
  note_freed_memory(kParsingOverhead * size);
  const FileType* type = type_under(entry.name, *file);
  const std::lock_guard lock(mutex_);
  files_.insert({entry.id, &filing}, file, kEntryOverhead + file->weight(size));
  if (type != nullptr && type->is_read_in_pairs) objects_.insert(entry.id, *object, size);
  return file;
}

std::vector<SharedFile> FileStore::loaded(const Filing& filing, const std::vector<git::TreeEntry>& entries) {
  std::vector<SharedFile> found(entries.size());
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].type != git::TreeEntry::Type::kFile) continue;
    if (const SharedFile* known = files_.find(Key{entries[i].id, &filing})) found[i] = *known;
  }
  return found;
}

std::string FileStore::sole_symbol(const Filing& filing, const git::TreeEntry& entry) {
  if (plain_ || filing.by_folder() == nullptr) return {};
  const Key key{entry.id, &filing};
  {
    const std::lock_guard lock(mutex_);
    if (const std::string* known = sole_symbols_.find(key)) return *known;
    if (files_.find(key) != nullptr) return {};
  }
  const std::optional<git::SizedObject> found = repository_.find_within_limit(entry.id);
  if (!found || !found->object) return {};
  std::string symbol = filing.by_folder()->sole_symbol(found->object->bytes);
  const std::lock_guard lock(mutex_);
  sole_symbols_.insert(key, symbol, 1);
  return symbol;
}

git::Object FileStore::blob(const ObjectId& id) {
  {
    const std::lock_guard lock(mutex_);
    if (const git::Object* known = objects_.find(id)) return *known;
  }
  return repository_.find(id).value();
}

git::Object FileStore::tree(const ObjectId& id) {
  if (plain_) return repository_.tree(id);
  {
    const std::lock_guard lock(mutex_);
    if (const git::Object* known = objects_.find(id)) return *known;
  }
  git::Object object = repository_.tree(id);
  const std::lock_guard lock(mutex_);
  objects_.insert(id, object, object.bytes.size() + kEntryOverhead);
  return object;
}

FolderEntries FileStore::list(const ObjectId& folder) const {
  git::Object object = repository_.tree(folder);
  FolderEntries found{std::move(object.owner)};
  git::TreeCursor cursor(object.bytes);
  while (const std::optional<git::TreeEntry> entry = cursor.next()) found.entries.push_back(*entry);
  return found;
}

Blob FileStore::read(const ObjectId& file) const {
  expect({&file, 1});
  std::optional<git::SizedObject> found = repository_.find_within_limit(file);
  if (!found || !found->object) return {.state = found ? Blob::State::kUnreadable : Blob::State::kMissing};
  return {std::move(*found->object), Blob::State::kRead};
}

void FileStore::expect(std::span<const ObjectId> files) const {
  if (!fetches_) return;
  const std::lock_guard lock(fetch_mutex_);
  std::vector<ObjectId> missing(files.begin(), files.end());
  std::erase_if(missing, [&](const ObjectId& id) { return repository_.size_of(id).has_value(); });
  git::fetch_objects(repository_, missing);
}

std::shared_ptr<const Misnamed> FileStore::recent_misnamed(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto* known = misnamed_.find(key);
  return known != nullptr ? *known : nullptr;
}

void FileStore::keep_misnamed(const std::string& key, std::shared_ptr<const Misnamed> misnamed) {
  if (plain_) return;
  const std::lock_guard lock(mutex_);
  misnamed_.insert(key, std::move(misnamed), 1);
}

}  // namespace gitapi::tree
