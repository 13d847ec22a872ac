#include "formats/typed/source/sources.h"

#include <algorithm>
#include <filesystem>
#include <unordered_set>

#include "gitapi/model/text.h"

namespace gitapi::formats::typed::source {
namespace {

// One tree can be listed under very many paths, so a module's source is cut off here.
constexpr std::size_t kMostSourceFiles = 100'000;

// Up to here, going through all names costs less than sorting them.
constexpr std::size_t kFewLookups = 32;

std::string joined_path(std::string_view folder, std::string_view name) {
  return folder.empty() ? std::string(name) : std::string(folder).append("/").append(name);
}

// Reader.jvm.kt and Reader`1.cs give Reader.
std::string_view stem_of(std::string_view name) {
  return {name.begin(), std::ranges::find_if(name, [](char c) { return c == '.' || c == '`' || c == '{'; })};
}

}  // namespace

std::string File::path() const { return joined_path(folder, name); }

void Sources::list() {
  if (std::exchange(is_listed_, true)) return;
  const std::optional<TreeEntry> root = tree_.find(root_);
  if (!root || !root->is_folder()) return;
  const auto shelf = shelves_.emplace_back(library_.shelf(*tree_.folders, root->id));
  list_shelf(*shelf, root_);
  if (library_.layout.linked_by != nullptr) {
    for (const ObjectId& project_file : shelf->project_files) list_linked(project_file);
  }
  by_stem_.reserve(files_.size());
  for (File& file : files_) by_stem_.emplace_back(stem_of(file.name), &file);
}

void Sources::list_shelf(const Shelf& shelf, std::string folder) {
  if (files_.size() >= kMostSourceFiles) return;
  const std::string_view kept = names_.emplace_back(std::move(folder));
  for (const auto& [name, id] : shelf.files) files_.push_back({kept, name, id});
  for (const auto& [name, below] : shelf.folders) list_shelf(*below, joined_path(kept, name));
}

void Sources::list_linked(const ObjectId& project_file) {
  const Blob project = tree_.folders->read(project_file);
  for (const std::string& link : library_.layout.linked_by(project.bytes)) {
    const std::string path = std::filesystem::path(joined_path(root_, link)).lexically_normal().string();
    const std::optional<TreeEntry> entry = tree_.find(path);
    if (entry && entry->is_folder()) {
      list_shelf(*shelves_.emplace_back(library_.shelf(*tree_.folders, entry->id)), path);
    } else if (entry && path.ends_with(library_.layout.ending)) {
      const std::string_view kept = names_.emplace_back(path);
      files_.push_back({parent_of(kept, '/'), last_part(kept, '/'), entry->id});
    }
  }
}

// A clone that lacks one of them lacks most, so it stops there.
bool Sources::read(const std::vector<File*>& files) {
  std::vector<ObjectId> unread;
  for (const File* file : files) {
    if (file->outline == nullptr) unread.push_back(file->id);
  }
  if (unread.size() > 1) tree_.folders->expect(unread);
  for (File* file : files) {
    if (file->outline == nullptr) file->outline = library_.outline(*tree_.folders, file->id);
    if (file->outline != nullptr) continue;
    lacks_files_ = true;
    return false;
  }
  return true;
}

std::vector<File*> Sources::named(std::string_view symbol, std::string_view file_name) {
  std::vector<std::string_view> stems = split(symbol, '.');
  // The parts before the first capital are a package.
  stems.erase(stems.begin(), std::find_if(stems.begin(), stems.end() - 1, [](std::string_view part) {
                return !part.empty() && part[0] < 'a';
              }));
  stems.push_back(file_name);
  std::vector<File*> files;
  if (++questions_ == kFewLookups) std::ranges::sort(by_stem_);
  for (const std::string_view stem : stems) {
    const bool is_sorted = questions_ >= kFewLookups;
    auto file = is_sorted
                    ? std::ranges::lower_bound(by_stem_, stem, {}, &std::pair<std::string_view, File*>::first)
                    : by_stem_.begin();
    for (; file != by_stem_.end() && (!is_sorted || file->first == stem); ++file) {
      if (file->first == stem) files.push_back(file->second);
    }
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

std::vector<File*> Sources::within(Reach reach) {
  std::unordered_set<ObjectId> unchanged;
  if (reach == Reach::kChanged) {
    if (other_side == nullptr) return {};
    other_side->list();
    for (const File& file : other_side->files_) unchanged.insert(file.id);
  }
  std::vector<File*> files;
  for (File& file : files_) {
    if (!unchanged.contains(file.id)) files.push_back(&file);
  }
  return files;
}

std::vector<Found> Sources::find(std::string_view symbol, std::string_view file_name, Reach reach) {
  list();
  std::vector<Found> found;
  if (files_.empty() || symbol.empty()) return found;
  if (reach != Reach::kAll) {
    const std::vector<File*> files = named(symbol, file_name);
    if (!read(files)) return found;
    for (const File* file : files) {
      const auto& index = file->outline->index();
      auto entry = std::ranges::lower_bound(index, symbol, std::less<>(), &Outline::Entry::first);
      for (; entry != index.end() && entry->first == symbol; ++entry) found.push_back({entry->second, file});
    }
    if (reach == Reach::kNamed) return found;
  }
  const auto [index, is_new] = indexes_.try_emplace(reach);
  if (const std::vector<File*> files = is_new ? within(reach) : std::vector<File*>(); read(files)) {
    for (const File* file : files) {
      for (const auto& [name, declared] : file->outline->index())
        index->second.insert({name, {declared, file}});
    }
  }
  for (auto [entry, end] = index->second.equal_range(symbol); entry != end; ++entry)
    found.push_back(entry->second);
  const auto place = [](const Found& each) {
    return std::tuple(each.file, each.declared->line, each.declared);
  };
  std::ranges::sort(found, {}, place);
  found.erase(std::unique(found.begin(), found.end(),
                          [&](const Found& a, const Found& b) { return place(a) == place(b); }),
              found.end());
  return found;
}

bool Sources::has(const File& file) const {
  const std::string path = file.path();
  const std::optional<TreeEntry> entry = tree_.find(path);
  return entry && entry->id == file.id && (root_.empty() || is_within(path, root_, '/'));
}

bool Sources::is_empty() {
  list();
  return files_.empty();
}

bool Sources::read_all() { return !is_empty() && read(within(Reach::kAll)); }

bool Sources::is_unclear(std::string_view file_name) const {
  return std::ranges::any_of(files_, [&](const File& file) {
    return file.outline != nullptr && !file.outline->is_whole() && file.name == file_name;
  });
}

}  // namespace gitapi::formats::typed::source
