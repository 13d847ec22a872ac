#include "gitapi/tree/preloader.h"

#include <algorithm>

namespace gitapi::tree {
namespace {

constexpr std::size_t kManyFiles = 500;

struct Wish {
  const Filing* filing = nullptr;
  git::TreeEntry entry;
  bool only_its_promise = false;  // unchanged, it matters only if it defines more than its name promises
};

// Backwards, to meet the judging thread in the middle.
std::vector<Wish> likely_files(const std::vector<const SurfacePair*>& pairs) {
  std::vector<Wish> context;
  std::vector<Wish> changed;
  for (const SurfacePair* pair : pairs) {
    const Filing& filing = pair->after->filing();
    if (pair->files.empty() || !filing.named_like_api_file(pair->after->path_of(name_of(pair->files[0]))))
      continue;
    const FolderFiling* named = filing.by_folder();
    const auto tier_of = [&](std::string_view name) { return named != nullptr ? named->tier_of(name) : 0; };
    std::optional<int> tier;
    for (const git::TreeDifference& file : pair->files) {
      const std::optional<int> own = tier_of(name_of(file));
      if (own && file.before) changed.push_back({&filing, *file.before});
      if (own && file.after) changed.push_back({&filing, *file.after});
      tier = std::max(tier, own);
    }
    for (const git::TreeEntry& entry : pair->after->entries()) {
      if (const std::optional<int> own = tier_of(entry.name); own && own <= tier)
        context.push_back({&filing, entry, named != nullptr && !named->promised_symbol(entry.name).empty()});
    }
  }
  // So many changes will ask for most of those files whole, and before the others.
  if (changed.size() > kManyFiles) {
    std::stable_partition(context.begin(), context.end(),
                          [](const Wish& wish) { return !wish.only_its_promise; });
    for (Wish& wish : context) wish.only_its_promise = false;
  }
  context.insert(context.end(), changed.begin(), changed.end());
  std::ranges::reverse(context);
  // With time to spare, those are read whole too, since a rename asks which of them share its text.
  for (std::size_t i = 0, count = context.size(); i < count; ++i) {
    if (context[i].only_its_promise) context.push_back({context[i].filing, context[i].entry});
  }
  return context;
}

}  // namespace

Preloader::Preloader(FileStore& store, const std::vector<const SurfacePair*>& pairs)
    : thread_([&store, files = likely_files(pairs)](const std::stop_token& stop) {
        try {
          for (auto file = files.begin(); file != files.end() && !stop.stop_requested(); ++file) {
            if (file->only_its_promise) {
              store.sole_symbol(*file->filing, file->entry);
            } else {
              store.load(*file->filing, file->entry);
            }
          }
        } catch (const std::exception&) {
          // The judging thread meets the same failure, if it needs that file.
        }
      }) {}

}  // namespace gitapi::tree
