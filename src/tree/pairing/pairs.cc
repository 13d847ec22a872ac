#include "gitapi/tree/pairs.h"

#include <algorithm>
#include <map>

#include "gitapi/model/text.h"
#include "tree/pairing/holdings.h"
#include "tree/pairing/successions.h"

namespace gitapi::tree {
namespace {

bool repeats_across_folders(SurfaceFiles& set) {
  return set.type() != nullptr && set.type()->repeats_across_folders;
}

// The gains are read first, since showing that a folder holds no API takes all its files.
bool gains_first_api(const SurfacePair& pair) {
  return std::ranges::none_of(pair.files, [](const auto& file) { return file.before.has_value(); }) &&
         std::ranges::any_of(pair.files, [&](const auto& file) { return pair.after->counts(*file.after); }) &&
         !pair.before->exists();
}

bool only_loses(const SurfacePair& pair) {
  return std::ranges::none_of(pair.files, [](const auto& file) { return file.after.has_value(); });
}

// Shows a file that was deleted, and one that was added with its bytes or at the same end of a path, as one.
void join_renamed_files(SurfacePair& pair) {
  const auto join_by = [&](const auto& key_of) {
    std::multimap<std::string, git::TreeDifference*> deleted;
    for (git::TreeDifference& file : pair.files) {
      if (!file.after) deleted.emplace(key_of(*pair.before, *file.before), &file);
    }
    for (git::TreeDifference& file : pair.files) {
      const auto old =
          !file.before && file.after ? deleted.find(key_of(*pair.after, *file.after)) : deleted.end();
      if (old == deleted.end()) continue;
      file.before.swap(old->second->before);
      deleted.erase(old);
    }
    std::erase_if(pair.files, [](const auto& file) { return !file.before && !file.after; });
  };
  join_by([](const SurfaceFiles& set, const git::TreeEntry& entry) {
    return set.path_of(entry.name)
        .substr(is_within(set.path_of(entry.name), set.path(), '/') ? set.path().size() : 0);
  });
  join_by([](const SurfaceFiles&, const git::TreeEntry& entry) { return entry.id.hex(); });
}

SurfacePair relocated_pair(SurfaceFiles& before, SurfaceFiles& after, Standing standing) {
  SurfacePair pair{&before, &after, after.changes_since(before), standing};
  join_renamed_files(pair);
  return pair;
}

// A few files without the package that held them, which the folder that took the rest has.
bool are_remains(const SurfacePair& pair, SurfaceFiles& rest) {
  if (4 * pair.before->entries().size() >= rest.entries().size()) return false;
  const Holdings holdings({pair});
  const NameSet names = holdings.of(*pair.before);
  NameSet others = holdings.of(rest);
  for (const std::string_view name : names) others.erase(name);
  return all_lie_under(names, others);
}

class SurfacePairer {
 public:
  SurfacePairer(ApiTree& before, ApiTree& after)
      : before_(before), after_(after), old_twins_(before), new_twins_(after) {}

  std::vector<SurfacePair> run(std::vector<SurfacePair> in_place) {
    std::vector<std::optional<Twin>> originals;
    originals.reserve(in_place.size());
    for (const SurfacePair& pair : in_place) originals.push_back(original_of(pair));

    std::vector<SurfacePair> pairs;
    std::vector<bool> succeeded(in_place.size());
    for (const Succession& succession : find_successions(in_place, originals)) {
      pairs.push_back(pair_succession(succession, in_place));
      for (const std::size_t member : succession.members) succeeded[member] = true;
      // An edit to a file that was left behind is still an edit.
      for (const std::size_t member : succession.left_behind) {
        SurfacePair& remains = pairs.emplace_back(in_place[member]);
        std::erase_if(remains.files, [](const auto& file) { return !file.before || !file.after; });
      }
    }
    for (std::size_t i = 0; i < in_place.size(); ++i) {
      if (succeeded[i]) continue;
      SurfacePair& pair = in_place[i];
      pairs.push_back(originals[i]       ? pair_copy(*originals[i]->set, *pair.after)
                      : only_loses(pair) ? pair_loss(std::move(pair))
                                         : std::move(pair));
    }
    return pairs;
  }

 private:
  std::optional<Twin> original_of(const SurfacePair& pair) {
    if (pair.standing != Standing::kNew) return std::nullopt;
    return old_twins_.find(*pair.after, [&](SurfaceFiles& original) {
      return !repeats_across_folders(original) ||
             last_part(original.path(), '/') == last_part(pair.after->path(), '/');
    });
  }

  SurfacePair pair_succession(const Succession& succession, const std::vector<SurfacePair>& in_place) {
    std::vector<SurfaceFiles*> olds;
    std::vector<SurfaceFiles*> news;
    std::vector<SurfaceFiles*> remains;
    for (const std::size_t member : succession.members) {
      const SurfacePair& pair = in_place[member];
      if (pair.before->exists()) olds.push_back(pair.before);
      if (pair.after->entries().empty() || (!pair.after->exists() && only_loses(pair))) continue;
      (std::ranges::count(succession.left_behind, member) > 0 ? remains : news).push_back(pair.after);
    }
    // The first gives its name to the whole: a path that lasts, or else the largest.
    for (std::vector<SurfaceFiles*>* side : {&olds, &news}) {
      std::ranges::sort(*side, std::ranges::greater(), [&](SurfaceFiles* set) {
        const bool lasts = before_.at(set->path()).exists() && after_.at(set->path()).exists();
        return std::tuple(lasts, set->entries().size(), std::string_view(set->path()));
      });
    }
    return relocated_pair(before_.join(olds, {}), after_.join(news, remains), Standing::kLasting);
  }

  // What a copy leaves out, nobody has lost.
  static SurfacePair pair_copy(SurfaceFiles& original, SurfaceFiles& copy) {
    SurfacePair pair = relocated_pair(original, copy, Standing::kNew);
    std::erase_if(pair.files, [](const auto& file) { return !file.after; });
    return pair;
  }

  // The subfolder that has long had every file which the pair deletes.
  SurfaceFiles* subfolder_with_the_files(const SurfacePair& pair) {
    const std::string& path = pair.before->path();
    for (const std::string& below : after_.paths_below(path)) {
      const auto has_it = [&](const git::TreeDifference& file) {
        return before_.at(below).entry(file.before->name) != nullptr &&
               after_.at(below).entry(file.before->name) != nullptr;
      };
      if (below != path && parent_of(below, '/') == path && std::ranges::all_of(pair.files, has_it))
        return &after_.at(below);
    }
    return nullptr;
  }

  // A deletion is no loss where the files were copies of what lives on. Unless they were the few remains of a
  // split, that is proven by comparing them.
  SurfacePair pair_loss(SurfacePair pair) {
    if (!pair.before->exists()) return pair;
    SurfaceFiles* survivor = subfolder_with_the_files(pair);
    if (survivor != nullptr && are_remains(pair, *survivor)) {
      pair.standing = Standing::kStale;
      return pair;
    }
    if (pair.after->exists()) return pair;
    const bool in_subfolder = survivor != nullptr;
    if (!in_subfolder && repeats_across_folders(*pair.before)) {
      const std::optional<Twin> twin = new_twins_.find(*pair.before, [&](SurfaceFiles& other) {
        // One of the same name is another version, which others use.
        return last_part(other.path(), '/') != last_part(pair.before->path(), '/') &&
               !are_counterparts(*pair.before, other) && before_.at(other.path()).exists();
      });
      if (twin && 2 * twin->likeness.same_blobs > pair.before->entries().size()) survivor = twin->set;
    }
    if (survivor == nullptr) return pair;
    SurfacePair proof{pair.before, survivor, survivor->changes_since(*pair.before)};
    std::erase_if(proof.files, [](const auto& file) { return !file.before; });
    if (!in_subfolder || !proof.files.empty()) return proof;
    pair.standing = Standing::kStale;
    return pair;
  }

  ApiTree& before_;
  ApiTree& after_;
  TwinFinder old_twins_;
  TwinFinder new_twins_;
};

}  // namespace

std::vector<SurfacePair> pair_in_place(ApiTree& before, ApiTree& after) {
  std::vector<SurfacePair> pairs;
  for (const std::string& path : after.differing_from(before)) {
    SurfacePair pair{&before.at(path), &after.at(path)};
    pair.files = pair.after->changes_since(*pair.before);
    if (pair.files.empty()) continue;
    if (gains_first_api(pair)) pair.standing = Standing::kNew;
    pairs.push_back(std::move(pair));
  }
  return pairs;
}

std::vector<SurfacePair> pair_surfaces(ApiTree& before, ApiTree& after, std::vector<SurfacePair> in_place) {
  return SurfacePairer(before, after).run(std::move(in_place));
}

bool are_counterparts(SurfaceFiles& a, SurfaceFiles& b) {
  return repeats_across_folders(a) && parent_of(a.path(), '/') == parent_of(b.path(), '/');
}

}  // namespace gitapi::tree
