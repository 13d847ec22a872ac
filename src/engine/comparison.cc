#include "engine/comparison.h"

#include <algorithm>
#include <tuple>

#include "gitapi/fold/fold.h"

namespace gitapi::engine {

using tree::GroupPair;

Comparison::Part::Part(tree::FileStore& store, const Filing& its_filing, const tree::Scanned& old_side,
                       const tree::Scanned& new_side, const tree::Scope& scope)
    : filing(its_filing),
      before(store, filing, old_side, scope),
      after(store, filing, new_side, scope),
      pairs(pair_in_place(before, after)) {}

Comparison::Comparison(tree::FileStore& store, const Settings& settings, const tree::Scanned& before,
                       const tree::Scanned& after, Reading reading)
    : store_(store), settings_(settings) {
  std::vector<const GroupPair*> in_place;
  for (const Filing* filing : store.filings()) {
    for (GroupPair& pair : parts_.emplace_back(store, *filing, before, after, scope_of(settings)).pairs)
      in_place.push_back(&pair);
  }
  if (reading == Reading::kAhead && may_use_helper(settings)) preloader_.emplace(store, in_place);
  for (Part& part : parts_) {
    part.pairs = pair_groups(part.before, part.after, std::move(part.pairs));
    for (GroupPair& pair : part.pairs) pairs_.push_back(&pair);
  }
}

void Comparison::restrict_to(const std::set<std::string>& paths) {
  for (GroupPair* pair : pairs_) {
    std::erase_if(pair->files, [&](const auto& file) {
      return !paths.contains(pair->after->path_of(tree::name_of(file)));
    });
  }
}

bool Comparison::has_work() const {
  return std::ranges::any_of(pairs_, [&](const GroupPair* pair) {
    return pair->is_relocated() || std::ranges::any_of(pair->files, [&](const auto& file) {
             return settings_.paths.empty() ||
                    settings_.paths.matches(
                        (file.after ? pair->after : pair->before)->path_of(tree::name_of(file)));
           });
  });
}

bool Comparison::probe(const Focus& focus) {
  for (GroupPair* pair : pairs_) {
    std::erase_if(pair->files, [&](const auto& file) {
      return !focus.file_matters(pair->after->filing(), tree::name_of(file));
    });
  }
  if (std::ranges::all_of(pairs_, [](const GroupPair* pair) { return pair->files.empty(); })) return false;
  judge({});
  return std::ranges::count(judgement_.diagnostics, Diagnostic::Level::kError, &Diagnostic::level) > 0 ||
         std::ranges::any_of(judgement_.changes, focus.change_matters);
}

// An unchanged file that a rule needed, and could not read, leaves the review incomplete too.
void Comparison::note_missed_files(const Part& part) {
  for (const tree::FileGroup& group : part.after.opened()) {
    for (const auto& [name, file] : group.missed())
      report_problems(group.path_of(name), Side::kAfter, file->error, {}, judgement_.diagnostics);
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
    judgement_.take(
        format->compare({changed->second, part.before, part.after, hints, settings_.policy.keyword_only,
                         preloader_.has_value(), judgement_.changes}));
  }
  for (const Part& part : parts_) note_missed_files(part);
}

bool Comparison::has_api() {
  return !files_.empty() || std::ranges::any_of(parts_, [](Part& part) {
    return part.after.has_api() || part.before.has_api();
  });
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
