#include "engine/preloader.h"

#include <algorithm>

#include "gitapi/git/lanes.h"

namespace gitapi::engine {
namespace {

constexpr std::size_t kManyFiles = 500;

struct Wish {
  git::TreeEntry entry;
  bool only_its_op = false;  // an unchanged api_def matters only if it holds another file's op
};

// Backwards, to meet the judging thread in the middle.
std::vector<Wish> likely_files(const std::vector<FolderPair>& pairs) {
  std::vector<Wish> context;
  std::vector<Wish> changed;
  for (const FolderPair& pair : pairs) {
    if (pair.files.empty()) continue;
    const std::string path = pair.after->path_of(name_of(pair.files[0]));
    // The judging thread reads an op list at once, and it is too large to read twice.
    if (readers::names_op_list(path) || !readers::named_like_api_file(path)) continue;
    bool classes_changed = false;
    for (const git::TreeDifference& file : pair.files) {
      if (file.before) changed.push_back({*file.before});
      if (file.after) changed.push_back({*file.after});
      classes_changed = classes_changed || is_named_as_class(name_of(file));
    }
    for (const git::TreeEntry& entry : pair.after->files()) {
      if (classes_changed || !is_named_as_class(entry.name))
        context.push_back({entry, !readers::op_named_by(entry.name).empty()});
    }
  }
  // So many changes will ask for most of the other api_defs, and before any unchanged golden.
  if (changed.size() > kManyFiles) {
    std::stable_partition(context.begin(), context.end(), [](const Wish& wish) { return !wish.only_its_op; });
    for (Wish& wish : context) wish.only_its_op = false;
  }
  context.insert(context.end(), changed.begin(), changed.end());
  std::ranges::reverse(context);
  return context;
}

}  // namespace

Preloader::Preloader(FileStore& store, const std::vector<FolderPair>& pairs)
    : thread_([&store, files = likely_files(pairs)](const std::stop_token& stop) {
        const git::InLane lane(git::Lane::kHelper);
        try {
          for (auto file = files.begin(); file != files.end() && !stop.stop_requested(); ++file) {
            if (file->only_its_op) {
              store.is_named_for_its_op(file->entry);
            } else {
              store.load(file->entry);
            }
          }
        } catch (const std::exception&) {
          // The judging thread meets the same failure, if it needs that file.
        }
      }) {}

}  // namespace gitapi::engine
