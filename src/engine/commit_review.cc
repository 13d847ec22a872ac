#include "gitapi/engine/commit_review.h"

#include <algorithm>

#include "engine/comparison.h"
#include "engine/merge_only.h"

namespace gitapi::engine {
namespace {

tree::Scanned parent_side(const CommitLayouts& commit, std::size_t index) {
  return commit.parents.empty() ? tree::Scanned() : commit.parents[index];
}

// `new_files` are those of a merge that differ from every parent.
void judge(Comparison& comparison, const CommitLayouts& commit, const CommitInfo& info,
           std::size_t parent_index, const std::set<std::string>& new_files, tree::FileStore& store,
           const Settings& settings) {
  comparison.judge({info.message});
  mark_merge_only(comparison.changes(), commit, parent_index, new_files, store, settings);
}

Review finish(Comparison& comparison, CommitInfo info, std::size_t parent_index) {
  Review review = comparison.finish();
  review.head = info.id;
  if (!info.parents.empty()) review.base = info.parents[parent_index];
  review.commit = std::move(info);
  return review;
}

std::set<std::string> new_files_of(const CommitLayouts& commit, tree::FileStore& store,
                                   const Settings& settings) {
  return commit.parents.size() > 1 ? files_new_in_merge(commit, store, settings) : std::set<std::string>();
}

// Merging the main line into a branch changes thousands of files against the first parent, and
// hardly ever adds anything. So the few files that could are judged first.
std::optional<Review> review_merge_alone(const CommitLayouts& merge, tree::FileStore& store,
                                         const Settings& settings) {
  const std::set<std::string> files = new_files_of(merge, store, settings);
  if (files.empty()) return std::nullopt;
  CommitInfo info = store.repository().describe(merge.id);
  Comparison comparison(store, settings, merge.parents[0], merge.own);
  comparison.restrict_to(files);
  judge(comparison, merge, info, 0, files, store, settings);
  std::erase_if(comparison.changes(), [](const Change& change) { return !change.place.merge_only; });
  Review review = finish(comparison, std::move(info), 0);
  std::erase_if(review.files, [&](const ChangedFile& file) { return !files.contains(file.path); });
  // Whatever else is wrong with a parent's file was said at the commit that made it so.
  std::erase_if(review.diagnostics, [&](const Diagnostic& diagnostic) {
    return !files.contains(diagnostic.file) || diagnostic.level == Diagnostic::Level::kWarning;
  });
  return review;
}

}  // namespace

Review review_commit(const CommitLayouts& commit, std::size_t parent_index, tree::FileStore& store,
                     const Settings& settings) {
  CommitInfo info = store.repository().describe(commit.id);
  Comparison comparison(store, settings, parent_side(commit, parent_index), commit.own,
                        Comparison::Reading::kAhead);
  judge(comparison, commit, info, parent_index, new_files_of(commit, store, settings), store, settings);
  const bool has_api = comparison.has_api();
  Review review = finish(comparison, std::move(info), parent_index);
  review.has_api = has_api;
  return review;
}

std::optional<Review> review_walked_commit(const CommitLayouts& commit, bool first_parent,
                                           const std::optional<Focus>& focus, tree::FileStore& store,
                                           const Settings& settings) {
  std::optional<Review> review;
  if (focus && !settings.search_all && !settings.plain &&
      !Comparison(store, settings, parent_side(commit, 0), commit.own).probe(*focus)) {
    return review;
  }
  if (!first_parent && commit.parents.size() > 1) {
    review = review_merge_alone(commit, store, settings);
  } else if (Comparison comparison(store, settings, parent_side(commit, 0), commit.own);
             comparison.has_work()) {
    CommitInfo info = store.repository().describe(commit.id);
    judge(comparison, commit, info, 0, new_files_of(commit, store, settings), store, settings);
    review = finish(comparison, std::move(info), 0);
  }
  if (review && review->findings.empty() && review->diagnostics.empty()) review.reset();
  return review;
}

}  // namespace gitapi::engine
