#include "engine/folder_pairs.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "gitapi/model/text.h"

namespace gitapi::engine {
namespace {

// How a new folder relates to one that was there before.
struct Descent {
  Folder* origin = nullptr;
  Folder* folder = nullptr;
  std::size_t same_blobs = 0;
  std::size_t same_names = 0;
  std::size_t taken = 0;  // names that the origin no longer has

  bool is_move() const { return 2 * taken > same_names; }
  auto strength() const {
    const bool same_name = last_part(origin->path(), '/') == last_part(folder->path(), '/');
    return std::tuple(is_move(), same_name, same_blobs, same_names);
  }
};

Descent measure(Folder& origin, Folder& origin_now, Folder& folder) {
  Descent descent{&origin, &folder};
  for (const git::TreeEntry& entry : folder.files()) {
    const git::TreeEntry* old = origin.find(entry.name);
    if (old == nullptr) continue;
    ++descent.same_names;
    descent.same_blobs += old->id == entry.id;
    descent.taken += origin_now.find(entry.name) == nullptr;
  }
  return descent;
}

bool is_plausible(const Descent& descent) {
  const std::size_t smaller = std::min(descent.folder->files().size(), descent.origin->files().size());
  if (descent.same_names == 0 || 2 * descent.same_names < smaller) return false;
  // Files that moved and cannot be read are known by their names.
  if (descent.folder->format() == Format::kOther && descent.is_move()) return descent.origin->exists();
  if (descent.origin->format() != descent.folder->format()) return false;
  if (descent.is_move()) return true;
  // Every language's api_defs have the same file names, and many have the same few lines.
  const bool other_language =
      descent.folder->format() == Format::kApiDef &&
      last_part(descent.origin->path(), '/') != last_part(descent.folder->path(), '/');
  return !other_language && 2 * descent.same_blobs >= descent.same_names;
}

std::optional<Descent> find_origin(Folder& folder, ApiTree& before, ApiTree& after) {
  std::optional<Descent> best;
  for (const auto& [path, tree] : before.folders()) {
    const Descent descent = measure(before.at(path), after.at(path), folder);
    if (is_plausible(descent) && (!best || descent.strength() > best->strength())) best = descent;
  }
  return best;
}

// Of several folders that took the same files, the likest carries on the old surface.
bool is_copy(const Descent& descent, const std::vector<Descent>& all) {
  return !descent.is_move() || std::ranges::any_of(all, [&](const Descent& other) {
    const bool ahead = other.strength() > descent.strength() ||
                       (other.strength() == descent.strength() && &other < &descent);
    return other.origin == descent.origin && ahead &&
           2 * measure(*other.folder, *other.folder, *descent.folder).same_names > descent.same_names;
  });
}

// The gains are read first, since showing that a folder holds no API takes all its files.
bool gains_first_api(const FolderPair& pair) {
  return std::ranges::none_of(pair.files, [](const auto& file) { return file.before.has_value(); }) &&
         std::ranges::any_of(pair.files, [&](const auto& file) { return pair.after->counts(*file.after); }) &&
         !pair.before->exists();
}

bool is_new_and_damaged(const FolderPair& pair) {
  return pair.before->id().is_zero() && std::ranges::all_of(pair.files, [&](const auto& file) {
           const ApiFile* content = pair.after->load(*file.after);
           return content != nullptr && content->damaged;
         });
}

class FolderPairer {
 public:
  FolderPairer(ApiTree& before, ApiTree& after) : before_(before), after_(after) {}

  std::vector<FolderPair> run() {
    std::set<std::string> paths;
    for (const ApiTree* tree : {&before_, &after_}) {
      for (const auto& [path, id] : tree->folders()) {
        if (id_at(before_, path) != id_at(after_, path)) paths.insert(path);
      }
    }
    for (const std::string& path : paths) {
      FolderPair pair{&before_.at(path), &after_.at(path)};
      pair.files = changed_files(*pair.before, *pair.after);
      if (pair.files.empty()) continue;
      pair.is_new = gains_first_api(pair);
      const std::optional<Descent> descent =
          pair.is_new || is_new_and_damaged(pair) ? find_origin(*pair.after, before_, after_) : std::nullopt;
      descent ? descents_.push_back(*descent) : pairs_.push_back(std::move(pair));
    }
    for (FolderPair& pair : pairs_) drop_departures(pair);
    for (const Descent& descent : descents_) add_descendant(descent);
    return std::move(pairs_);
  }

 private:
  static ObjectId id_at(const ApiTree& tree, const std::string& path) {
    const auto found = tree.folders().find(path);
    return found != tree.folders().end() ? found->second : ObjectId{};
  }

  bool went_to_descendant(const Folder* origin, std::string_view name) const {
    return std::ranges::any_of(descents_, [&](const Descent& descent) {
      return descent.origin == origin && descent.folder->find(name) != nullptr;
    });
  }

  // The descendant that answers for the files that went nowhere, once little is left of their folder.
  const Descent* heir_of(Folder* origin) const {
    if (descents_.empty() || 2 * after_.at(origin->path()).files().size() >= origin->files().size())
      return nullptr;
    const auto heir = std::ranges::find_if(descents_, [&](const Descent& descent) {
      return descent.origin == origin && !is_copy(descent, descents_);
    });
    return heir != descents_.end() ? &*heir : nullptr;
  }

  // A folder that split into subfolders can keep stale files for a while.
  bool lives_in_subfolder(const std::string& path, std::string_view name) const {
    return std::ranges::any_of(after_.folders(), [&](const auto& folder) {
      return folder.first != path && parent_of(folder.first, '/') == path &&
             after_.at(folder.first).find(name) != nullptr;
    });
  }

  // Two folders that become one: the file arrives unchanged in a folder that was already there.
  bool drop_arrival(const git::TreeEntry& entry) {
    return std::ranges::any_of(pairs_, [&](FolderPair& pair) {
      const git::TreeEntry* arrived = pair.after->find(entry.name);
      if (arrived == nullptr || arrived->id != entry.id || pair.before->find(entry.name) != nullptr)
        return false;
      std::erase_if(pair.files, [&](const git::TreeDifference& file) { return name_of(file) == entry.name; });
      return true;
    });
  }

  void drop_departures(FolderPair& pair) {
    if (std::ranges::all_of(pair.files, [](const auto& file) { return file.after.has_value(); })) return;
    const bool has_heir = heir_of(pair.before) != nullptr;
    const bool vanished = pair.after->files().empty();
    std::erase_if(pair.files, [&](const git::TreeDifference& file) {
      return !file.after && (has_heir || went_to_descendant(pair.before, file.before->name) ||
                             (vanished && drop_arrival(*file.before)));
    });
    pair.is_stale = std::ranges::all_of(pair.files, [&](const git::TreeDifference& file) {
      return !file.after && lives_in_subfolder(pair.before->path(), file.before->name);
    });
  }

  void add_descendant(const Descent& descent) {
    FolderPair pair{descent.origin, descent.folder, changed_files(*descent.origin, *descent.folder),
                    is_copy(descent, descents_)};
    const bool is_heir = heir_of(descent.origin) == &descent;
    std::erase_if(pair.files, [&](const git::TreeDifference& file) {
      return !file.after && (!is_heir || went_to_descendant(descent.origin, file.before->name) ||
                             after_.at(descent.origin->path()).find(file.before->name) != nullptr);
    });
    pairs_.push_back(std::move(pair));
  }

  ApiTree& before_;
  ApiTree& after_;
  std::vector<FolderPair> pairs_;
  std::vector<Descent> descents_;
};

}  // namespace

std::vector<git::TreeDifference> changed_files(Folder& before, Folder& after) {
  std::vector<git::TreeDifference> files = git::diff_trees(before.tree_bytes(), after.tree_bytes());
  for (git::TreeDifference& file : files) {
    if (file.before && !is_text_proto(*file.before)) file.before.reset();
    if (file.after && !is_text_proto(*file.after)) file.after.reset();
  }
  std::erase_if(files, [](const git::TreeDifference& file) { return !file.before && !file.after; });
  return files;
}

std::vector<FolderPair> pair_folders(ApiTree& before, ApiTree& after) {
  return FolderPairer(before, after).run();
}

}  // namespace gitapi::engine
