#include "gitapi/tree/surface_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "gitapi/model/names.h"

namespace gitapi::tree {
namespace {

bool may_define(const ApiFile& file, std::string_view name) {
  return std::ranges::count(file.names(), name) > 0 ||
         file.unread_text.find(fmt::format("\"{}\"", name)) != std::string::npos ||
         file.unread_text.find(fmt::format("'{}'", name)) != std::string::npos;
}

bool quotes_a_name(std::string_view text) {
  const auto opens_name = [](char a, char b) { return (a == '"' || a == '\'') && is_word_character(b); };
  return std::ranges::adjacent_find(text, opens_name) != text.end();
}

bool is_readable_as(const ApiFile& file, const FileType& type) { return file.type == &type && !file.error; }

}  // namespace

SurfaceFiles::SurfaceFiles(const std::vector<SurfaceFiles*>& parts,
                           const std::vector<SurfaceFiles*>& fallbacks)
    : SurfaceFiles(parts[0]->store_, parts[0]->filing_, parts[0]->top_, parts[0]->path_,
                   parts[0]->contents_) {
  entries_.emplace();
  for (const std::vector<SurfaceFiles*>* sets : {&parts, &fallbacks}) {
    for (SurfaceFiles* part : *sets) {
      for (const git::TreeEntry& entry : part->entries()) {
        const std::string path = part->path_of(entry.name);
        auto [home, is_first] = homes_.try_emplace(std::string(entry.name), path);
        if (!is_first && sets == &fallbacks) continue;
        // Two parts can use one file name for different things.
        if (!is_first) home = homes_.try_emplace("/" + path, path).first;
        entries_->push_back({home->first, entry.id, entry.type});
      }
    }
  }
  std::ranges::sort(*entries_, {}, &git::TreeEntry::name);
}

std::string SurfaceFiles::path_of(std::string_view file_name) const {
  if (const auto home = homes_.find(file_name); home != homes_.end()) return home->second;
  return path_.empty() || filing_.by_folder() == nullptr ? std::string(file_name)
                                                         : fmt::format("{}/{}", path_, file_name);
}

std::string_view SurfaceFiles::tree_bytes() {
  if (!tree_) tree_ = store_.tree(contents_.folder);
  return tree_->bytes;
}

bool SurfaceFiles::is_candidate(const git::TreeEntry& entry) const {
  return is_file(entry) && filing_.may_hold(entry.name);
}

const std::vector<git::TreeEntry>& SurfaceFiles::entries() {
  if (entries_) return *entries_;
  entries_.emplace();
  for (const LayoutFile& file : contents_.files) entries_->push_back({file.name, file.id, file.type});
  if (!is_folder()) return *entries_;
  constexpr std::size_t kUsualEntryBytes = 56;
  entries_->reserve(tree_bytes().size() / kUsualEntryBytes);
  git::TreeCursor cursor(tree_bytes());
  while (const std::optional<git::TreeEntry> entry = cursor.next()) {
    if (is_candidate(*entry)) entries_->push_back(*entry);
  }
  return *entries_;
}

const git::TreeEntry* SurfaceFiles::entry(std::string_view name) {
  const auto found = std::ranges::lower_bound(entries(), name, {}, &git::TreeEntry::name);
  return found != entries().end() && found->name == name ? &*found : nullptr;
}

bool SurfaceFiles::has_blob(const ObjectId& id) {
  if (blobs_.empty()) {
    for (const git::TreeEntry& each : entries()) blobs_.push_back(each.id);
    std::ranges::sort(blobs_);
  }
  return std::ranges::binary_search(blobs_, id);
}

std::vector<std::string_view> SurfaceFiles::file_names() {
  std::vector<std::string_view> names;
  names.reserve(entries().size());
  for (const git::TreeEntry& each : entries()) names.push_back(each.name);
  return names;
}

std::vector<git::TreeDifference> SurfaceFiles::changes_since(SurfaceFiles& before) {
  std::vector<git::TreeDifference> changes;
  if (is_folder() && before.is_folder()) {
    changes = git::diff_trees(before.tree_bytes(), tree_bytes());
    for (git::TreeDifference& file : changes) {
      if (file.before && !is_candidate(*file.before)) file.before.reset();
      if (file.after && !is_candidate(*file.after)) file.after.reset();
    }
    std::erase_if(changes, [](const git::TreeDifference& file) { return !file.before && !file.after; });
    return changes;
  }
  for (const git::TreeEntry& old : before.entries()) {
    const git::TreeEntry* now = entry(old.name);
    if (now == nullptr) changes.push_back({.before = old});
    if (now != nullptr && (now->id != old.id || now->type != old.type)) changes.push_back({old, *now});
  }
  for (const git::TreeEntry& now : entries()) {
    if (before.entry(now.name) == nullptr) changes.push_back({.after = now});
  }
  return changes;
}

const ApiFile* SurfaceFiles::load(const git::TreeEntry& entry) {
  return loaded_.emplace_back(store_.load(filing_, entry)).get();
}

const ApiFile& SurfaceFiles::require(const git::TreeEntry& entry) {
  const ApiFile* file = load(entry);
  if (file == nullptr) git::fail_missing_file(store_.repository(), path_of(entry.name), entry.id);
  return *file;
}

bool SurfaceFiles::counts(const git::TreeEntry& entry, const ApiFile* file) const {
  if (file != nullptr && type_under(entry.name, *file) != nullptr) return true;
  return (file == nullptr || file->is_damaged()) && filing_.named_like_api_file(path_of(entry.name));
}

const FileType* SurfaceFiles::type() {
  if (type_) return *type_;
  type_ = nullptr;
  const auto settles = [&](const git::TreeEntry& entry) {
    const ApiFile* file = load(entry);
    if (file != nullptr) type_ = type_under(entry.name, *file);
    exists_ = exists_ || counts(entry, file);
    return *type_ != nullptr;
  };
  if (!is_folder()) return std::ranges::any_of(entries(), settles) ? *type_ : nullptr;
  // The first file nearly always tells, so a large folder is not listed.
  git::TreeCursor cursor(tree_bytes());
  while (const std::optional<git::TreeEntry> entry = cursor.next()) {
    if (is_candidate(*entry) && settles(*entry)) break;
  }
  return *type_;
}

bool SurfaceFiles::exists() {
  type();
  return exists_;
}

void SurfaceFiles::leave_out(std::string_view name, const std::vector<const ApiFile*>& versions) {
  left_out_.insert(name);
  left_out_versions_.insert(left_out_versions_.end(), versions.begin(), versions.end());
}

void SurfaceFiles::note_unreadable_arrival(const ApiFile& file) {
  if (!quotes_a_name(file.unread_text)) has_nameless_arrival_ = true;
}

bool SurfaceFiles::may_hide(std::string_view name, const FileType& type) {
  if (left_out_.empty() && missed_.empty()) return false;
  if (type.file_name_for == nullptr || has_nameless_arrival_) return true;
  const std::string usual = type.file_name_for(name);
  return left_out_.contains(usual) || missed_.contains(usual) ||
         std::ranges::any_of(left_out_versions_,
                             [&](const ApiFile* file) { return may_define(*file, name); });
}

LoadedFile SurfaceFiles::find(std::string_view file_name, const FileType& type) {
  const git::TreeEntry* found = entry(file_name);
  if (found == nullptr || left_out_.contains(file_name)) return {};
  const ApiFile& file = require(*found);
  if (file.error && (file.is_damaged() || file.type == &type)) missed_[found->name] = &file;
  return is_readable_as(file, type) ? LoadedFile{found->name, &file} : LoadedFile{};
}

std::vector<LoadedFile> SurfaceFiles::files(const FileType& type, bool (*wanted)(std::string_view)) {
  std::vector<git::TreeEntry> picked;
  picked.reserve(entries().size());
  std::ranges::copy_if(entries(), std::back_inserter(picked), [&](const git::TreeEntry& entry) {
    return (wanted == nullptr || wanted(entry.name)) && !left_out_.contains(entry.name);
  });
  std::vector<SharedFile> known = store_.loaded(filing_, picked);
  std::vector<LoadedFile> found;
  found.reserve(picked.size());
  for (std::size_t i = 0; i < picked.size(); ++i) {
    const ApiFile& file =
        known[i] != nullptr ? *loaded_.emplace_back(std::move(known[i])) : require(picked[i]);
    if (is_readable_as(file, type)) found.push_back({picked[i].name, &file});
  }
  return found;
}

bool SurfaceFiles::is_misnamed(const git::TreeEntry& entry, const FileType& type) {
  const std::string sole = store_.sole_symbol(filing_, entry);
  if (!sole.empty() && type.file_name_for(sole) == entry.name) return false;
  if (left_out_.contains(entry.name) && load(entry) == nullptr) return false;  // the gap is reported already
  const ApiFile& file = require(entry);
  return file.type == &type && std::ranges::any_of(file.names(), [&](std::string_view name) {
           return type.file_name_for(name) != entry.name;
         });
}

// Only the files that differ from the last version searched are read.
std::vector<std::string> SurfaceFiles::misnamed_in_folder(const FileType& type) {
  if (contents_.folder.is_zero()) return {};
  const std::string key = fmt::format("{} {}", type.name, path_);
  const std::shared_ptr<const Misnamed> recent = store_.recent_misnamed(key);
  std::set<std::string, std::less<>> names;
  if (recent != nullptr) names.insert(recent->file_names.begin(), recent->file_names.end());
  for (const auto& [before, after] :
       git::diff_trees(recent != nullptr ? recent->tree.bytes : "", tree_bytes())) {
    if (before && is_candidate(*before)) names.erase(std::string(before->name));
    if (after && is_candidate(*after) && is_misnamed(*after, type)) names.emplace(after->name);
  }
  store_.keep_misnamed(key, std::make_shared<const Misnamed>(Misnamed{*tree_, {names.begin(), names.end()}}));
  return {names.begin(), names.end()};
}

std::vector<LoadedFile> SurfaceFiles::misnamed(const FileType& type) {
  std::vector<std::string> names;
  if (is_folder()) {
    names = misnamed_in_folder(type);
  } else {
    for (const git::TreeEntry& each : entries()) {
      if (is_misnamed(each, type)) names.emplace_back(each.name);
    }
  }
  std::vector<LoadedFile> found;
  for (const std::string& name : names) {
    if (const LoadedFile file = find(name, type); file.content != nullptr) found.push_back(file);
  }
  return found;
}

SharedBytes SurfaceFiles::bytes(std::string_view file_name) { return store_.blob(entry(file_name)->id); }

}  // namespace gitapi::tree
