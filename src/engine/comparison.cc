#include "engine/comparison.h"

#include <algorithm>
#include <tuple>

#include "gitapi/fold/fold.h"
#include "gitapi/model/name_search.h"

namespace gitapi::engine {

using tree::SurfacePair;

Comparison::Part::Part(tree::FileStore& store, const Filing& its_filing, const tree::Scanned& old_side,
                       const tree::Scanned& new_side)
    : filing(its_filing),
      before(store, filing, old_side),
      after(store, filing, new_side),
      pairs(pair_in_place(before, after)) {}

Comparison::Comparison(Context& context, const tree::Scanned& before, const tree::Scanned& after,
                       Reading reading)
    : store_(context.store), settings_(context.settings), source_(context, before, after) {
  std::vector<const SurfacePair*> in_place;
  for (const Filing* filing : store_.filings()) {
    for (SurfacePair& pair : parts_.emplace_back(store_, *filing, before, after).pairs)
      in_place.push_back(&pair);
  }
  if (reading == Reading::kAhead && may_use_helper(settings_)) preloader_.emplace(store_, in_place);
  for (Part& part : parts_) {
    part.pairs = pair_surfaces(part.before, part.after, std::move(part.pairs));
    for (SurfacePair& pair : part.pairs) pairs_.push_back(&pair);
  }
}

void Comparison::restrict_to(const std::set<std::string>& paths, bool keeps_source) {
  judges_source_ = keeps_source;
  for (SurfacePair* pair : pairs_) {
    std::erase_if(pair->files, [&](const auto& file) {
      return !paths.contains(pair->after->path_of(tree::name_of(file)));
    });
  }
}

bool Comparison::has_work() const {
  return source_.has_work() || std::ranges::any_of(pairs_, [&](const SurfacePair* pair) {
           return pair->is_relocated() || std::ranges::any_of(pair->files, [&](const auto& file) {
                    return settings_.paths.empty() ||
                           settings_.paths.matches(
                               (file.after ? pair->after : pair->before)->path_of(tree::name_of(file)));
                  });
         });
}

namespace {

// A file may be named for another symbol than the one that it describes.
bool may_matter(tree::FileStore& store, const Focus& focus, const Filing& filing,
                const git::TreeDifference& file) {
  const std::string_view name = tree::name_of(file);
  if (focus.file_matters(filing, name)) return true;
  const FolderFiling* named = filing.by_folder();
  if (named == nullptr || !named->tier_of(name) || !named->promised_symbol(name).empty()) return false;
  const auto describes_it = [&](const std::optional<git::TreeEntry>& entry) {
    if (!entry) return false;
    std::string symbol = store.sole_symbol(filing, *entry);
    if (const SharedFile parsed = symbol.empty() ? store.loaded(filing, {*entry}).front() : nullptr) {
      if (const std::vector<std::string_view> names = parsed->names(); !names.empty()) symbol = names.front();
    }
    return !symbol.empty() && focus.file_matters(filing, symbol.append(filing.habits.endings.front()));
  };
  return describes_it(file.before) || describes_it(file.after);
}

// Whether the files that were read may show a change in focus, or an error.
bool may_show(const tree::Surfaces& surfaces, const Focus& focus) {
  Change about;
  const NameSearch::Wanted wanted = [&](std::string_view owner, std::string_view /*file*/) {
    about.place.symbol = owner;
    return focus.change_matters(about);
  };
  for (const auto& [format, changed] : surfaces.by_format) {
    const NameSearch* search = name_search_of(*format);
    if (search == nullptr || std::ranges::any_of(changed, [&](const Surface& surface) {
          return search->may_change(surface, wanted);
        }))
      return true;
  }
  return std::ranges::count(surfaces.diagnostics, Diagnostic::Level::kError, &Diagnostic::level) > 0;
}

}  // namespace

bool Comparison::probe(const Focus& focus) {
  for (SurfacePair* pair : pairs_) {
    std::erase_if(pair->files,
                  [&](const auto& file) { return !may_matter(store_, focus, pair->after->filing(), file); });
  }
  if (!source_.has_work() &&
      std::ranges::all_of(pairs_, [](const SurfacePair* pair) { return pair->files.empty(); }))
    return false;
  const auto is_by_folder = [](const SurfacePair* pair) {
    return pair->after->filing().by_folder() != nullptr;
  };
  if (!source_.has_work() && std::ranges::none_of(pairs_, is_by_folder)) {
    tree::Surfaces surfaces;
    for (Part& part : parts_) read_surfaces(part.pairs, part.before, part.after, store_, surfaces);
    if (!may_show(surfaces, focus)) return false;
  }
  judge({});
  return std::ranges::count(judgement_.diagnostics, Diagnostic::Level::kError, &Diagnostic::level) > 0 ||
         std::ranges::any_of(judgement_.changes, focus.change_matters);
}

// An unchanged file that a rule needed, and could not read, leaves the review incomplete too.
void Comparison::note_missed_files(const Part& part) {
  for (const tree::SurfaceFiles& set : part.after.opened()) {
    for (const auto& [name, file] : set.missed())
      report_problems(set.path_of(name), Side::kAfter, file->error, {}, judgement_.diagnostics);
  }
}

void Comparison::judge(Hints hints) {
  tree::Surfaces surfaces;
  for (Part& part : parts_) read_surfaces(part.pairs, part.before, part.after, store_, surfaces);
  files_ = std::move(surfaces.files);
  judgement_.diagnostics = std::move(surfaces.diagnostics);
  for (const auto& format : store_.formats()) {
    const auto changed = surfaces.by_format.find(format.get());
    if (changed == surfaces.by_format.end()) continue;
    Part& part = *std::ranges::find(parts_, &format->filing(), [](const Part& each) { return &each.filing; });
    Judgement found = format->compare(
        {changed->second, part.before, part.after, hints, settings_.policy.keyword_only, judgement_.changes});
    std::erase_if(found.changes,
                  [&](const Change& change) { return source_.replaces(*format, change.place.symbol); });
    judgement_.take(std::move(found));
  }
  for (const Part& part : parts_) note_missed_files(part);
  if (judges_source_) {
    source_.list_files(files_);
    judgement_.take(source_.judge(hints, preloader_.has_value()));
  }
  has_files_ = !files_.empty();
}

void Comparison::say_whether_has_api(Review& review) {
  review.has_api = has_files_ || source_.has_api() || std::ranges::any_of(parts_, [](Part& part) {
                     return part.after.has_api() || part.before.has_api();
                   });
  if (!review.has_api) review.why_no_api = source_.advice();
}

Review Comparison::finish() {
  const auto is_outside = [&](const std::string& path) {
    return !settings_.paths.empty() && !settings_.paths.matches(path);
  };
  policy::judge_all(settings_.policy, judgement_.changes);
  std::erase_if(judgement_.changes, [&](const Change& change) { return is_outside(change.place.file); });

  Review review{.files = std::move(files_),
                .diagnostics = std::move(judgement_.diagnostics),
                .naming = settings_.policy.naming};
  review.findings = fold::fold_changes(std::move(judgement_.changes));
  std::erase_if(review.files, [&](const ChangedFile& file) { return is_outside(file.path); });
  for (ChangedFile& file : review.files)
    file.cosmetic = file.cosmetic && !judgement_.material.contains(file.path);
  std::ranges::sort(review.files, {}, &ChangedFile::path);
  std::erase_if(review.diagnostics,
                [&](const Diagnostic& diagnostic) { return is_outside(diagnostic.file); });
  std::ranges::stable_sort(review.diagnostics, {}, [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.file, diagnostic.side, diagnostic.line);
  });
  return review;
}

}  // namespace gitapi::engine
