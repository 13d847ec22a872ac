#include "engine/comparison.h"

#include <algorithm>
#include <future>
#include <iterator>
#include <tuple>
#include <unordered_set>

#include "gitapi/fold/fold.h"

namespace gitapi::engine {
namespace {

std::string path_of(const FolderPair& pair, const git::TreeDifference& file) {
  return (file.after ? pair.after : pair.before)->path_of(name_of(file));
}

// The goldens that only one side has. Those under an added class have no change of their own.
void add_one_sided(const SurfaceSide& side, const SurfaceSide& other, std::set<std::string>& paths) {
  std::unordered_set<std::string_view> there;
  for (const LoadedFile& file : other.changed) there.insert(file.content->golden.path);
  for (const LoadedFile& file : side.changed) {
    if (!there.contains(file.content->golden.path)) paths.insert(side.folder->path_of(file.name));
  }
}

struct Judged {
  std::vector<Change> changes;
  std::set<std::string> material;
  std::vector<Diagnostic> warnings;
};

Judged judge_surface(rules::Context& context, const match::Hints& hints) {
  const Surface& surface = context.surface();
  const std::vector<Pair> pairs = match::pair_symbols(surface, hints);
  Judged judged{.warnings = rules::find_stale_subclasses(pairs, surface)};
  judged.changes.reserve(pairs.size());
  std::unordered_set<const char*> noted;
  const auto note = [&](const std::optional<Symbol>& symbol, const FolderView& folder) {
    if (!symbol) return;
    for (const LoadedFile& file : {symbol->listed_in, symbol->own_file}) {
      if (file.content != nullptr && noted.insert(file.name.data()).second)
        judged.material.insert(folder.path_of(file.name));
    }
  };
  for (const Pair& pair : pairs) {
    const std::size_t known = judged.changes.size();
    rules::judge(pair, context, judged.changes);
    if (judged.changes.size() == known) continue;
    note(pair.before, *surface.before.folder);
    note(pair.after, *surface.after.folder);
  }
  add_one_sided(surface.before, surface.after, judged.material);
  add_one_sided(surface.after, surface.before, judged.material);
  return judged;
}

}  // namespace

Comparison::Comparison(FileStore& store, const Settings& settings, const Layout& before, const Layout& after)
    : store_(store),
      settings_(settings),
      before_(store, before, settings.policy),
      after_(store, after, settings.policy),
      pairs_(pair_folders(before_, after_)) {}

void Comparison::restrict_to(const std::set<std::string>& paths) {
  for (FolderPair& pair : pairs_) {
    std::erase_if(pair.files,
                  [&](const auto& file) { return !paths.contains(pair.after->path_of(name_of(file))); });
  }
}

bool Comparison::has_work() const {
  return std::ranges::any_of(pairs_, [&](const FolderPair& pair) {
    return pair.before->path() != pair.after->path() ||
           std::ranges::any_of(pair.files, [&](const auto& file) {
             return settings_.paths.empty() || settings_.paths.matches(path_of(pair, file));
           });
  });
}

bool Comparison::probe(const Focus& focus) {
  for (FolderPair& pair : pairs_) {
    std::erase_if(pair.files, [&](const auto& file) { return !focus.file_matters(name_of(file)); });
  }
  if (std::ranges::all_of(pairs_, [](const FolderPair& pair) { return pair.files.empty(); })) return false;
  judge({});
  const auto is_error = [](const Diagnostic& diagnostic) {
    return diagnostic.level == Diagnostic::Level::kError;
  };
  return std::ranges::any_of(surfaces_.diagnostics, is_error) ||
         std::ranges::any_of(changes_, focus.change_matters);
}

void Comparison::preload() {
  if (may_use_helper(settings_)) preloader_.emplace(store_, pairs_);
}

void Comparison::judge_ops(match::Hints& hints) {
  std::optional<bool> goldens_exist;
  for (const OpGroup& group : group_ops(surfaces_, before_, after_)) {
    for (const OpPair& pair : match::pair_ops(group, hints)) {
      if (pair.is_python && !goldens_exist) {
        goldens_exist = !surfaces_.goldens.empty() || after_.nearest(Format::kGolden, "") != nullptr;
      }
      const std::size_t known = changes_.size();
      rules::judge(pair, goldens_exist.value_or(false), changes_);
      if (changes_.size() == known && pair.before && pair.after) continue;
      if (pair.before) material_.insert(pair.before->file);
      if (pair.after) material_.insert(pair.after->file);
    }
  }
}

void Comparison::judge_goldens(const match::Hints& hints) {
  std::vector<std::future<Judged>> results;
  std::set<const FolderView*> in_use;
  for (const Surface& surface : surfaces_.goldens)
    in_use.insert({surface.before.folder, surface.after.folder});
  // A folder is not thread-safe, and two surfaces share one where it split.
  const bool in_parallel = preloader_ && in_use.size() == 2 * surfaces_.goldens.size();
  for (const Surface& surface : surfaces_.goldens) {
    rules::Context& context = contexts_.emplace_back(surface, settings_.policy.keyword_only);
    const bool aside = in_parallel && results.size() == 1;
    results.push_back(std::async(aside ? std::launch::async : std::launch::deferred, judge_surface,
                                 std::ref(context), std::cref(hints)));
  }
  for (std::future<Judged>& result : results) {
    Judged judged = result.get();
    changes_.insert(changes_.end(), std::move_iterator(judged.changes.begin()),
                    std::move_iterator(judged.changes.end()));
    material_.merge(judged.material);
    surfaces_.diagnostics.insert(surfaces_.diagnostics.end(), judged.warnings.begin(), judged.warnings.end());
  }
}

// An unchanged file that a rule needed, and could not read, leaves the review incomplete too.
void Comparison::note_missed_files() {
  for (const auto& [path, tree] : after_.folders()) {
    const Folder& folder = after_.at(path);
    for (const auto& [name, file] : folder.missed()) {
      surfaces_.diagnostics.push_back(unreadable(folder.path_of(name), Side::kAfter, *file->error));
    }
  }
}

void Comparison::judge(match::Hints hints) {
  surfaces_ = read_surfaces(pairs_, before_, after_, store_);
  judge_ops(hints);
  judge_goldens(hints);
  note_missed_files();
}

bool Comparison::has_api() { return !surfaces_.files.empty() || after_.has_api() || before_.has_api(); }

bool Comparison::has_golden(std::string_view implementation) {
  return std::ranges::any_of(
      contexts_, [&](rules::Context& context) { return context.exports(Side::kAfter, implementation); });
}

Review Comparison::finish() {
  const auto is_outside = [&](const std::string& path) {
    return !settings_.paths.empty() && !settings_.paths.matches(path);
  };
  std::erase_if(changes_, [&](Change& change) {
    return is_outside(change.place.file) || !policy::judge(settings_.policy, change);
  });

  Review review{.files = std::move(surfaces_.files), .diagnostics = std::move(surfaces_.diagnostics)};
  review.findings =
      fold::fold_changes(std::move(changes_), [&](std::string_view name) { return has_golden(name); });
  std::erase_if(review.files, [&](const ChangedFile& file) { return is_outside(file.path); });
  for (ChangedFile& file : review.files) file.cosmetic = file.cosmetic && !material_.contains(file.path);
  std::ranges::sort(review.files, {}, &ChangedFile::path);
  std::erase_if(review.diagnostics,
                [&](const Diagnostic& diagnostic) { return is_outside(diagnostic.file); });
  std::ranges::stable_sort(review.diagnostics, {}, [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.file, diagnostic.side, diagnostic.line);
  });
  return review;
}

}  // namespace gitapi::engine
