#include "gitapi/engine/commit_review.h"

#include <algorithm>

#include "engine/comparison.h"
#include "engine/merge_only.h"

namespace gitapi::engine {
namespace {

tree::Scanned parent_side(const CommitLayouts& commit, std::size_t index) {
  return commit.parents.empty() ? tree::Scanned() : commit.parents[index];
}

void judge(Comparison& comparison, const CommitLayouts& commit, const CommitInfo& info,
           std::size_t parent_index, const NewInMerge& news, Context& context) {
  comparison.judge({info.message});
  mark_merge_only(comparison.changes(), commit, parent_index, news, context);
}

Review finish(Comparison& comparison, CommitInfo info, std::size_t parent_index) {
  Review review = comparison.finish();
  review.head = info.id;
  if (!info.parents.empty()) review.base = info.parents[parent_index];
  review.commit = std::move(info);
  return review;
}

// Merging the main line into a branch changes thousands of files against the first parent, and
// hardly ever adds anything. So the few files that could are judged first.
std::optional<Review> review_merge_alone(const CommitLayouts& merge, Context& context) {
  NewInMerge news = new_in_merge(merge, context);
  if (news.empty()) return std::nullopt;
  std::set<std::string>& files = news.files;
  CommitInfo info = context.store.repository().describe(merge.id);
  Comparison comparison(context, merge.parents[0], merge.own);
  comparison.restrict_to(files, news.has_source);
  judge(comparison, merge, info, 0, news, context);
  std::erase_if(comparison.changes(), [](const Change& change) { return !change.place.merge_only; });
  Review review = finish(comparison, std::move(info), 0);
  for (const Finding& finding : review.findings) {
    for (const Occurrence& place : finding.occurrences) {
      if (comparison.is_from_source(place)) files.insert(place.file);
    }
  }
  std::erase_if(review.files, [&](const ChangedFile& file) { return !files.contains(file.path); });
  // Whatever else is wrong with a parent's file was said at the commit that made it so.
  std::erase_if(review.diagnostics, [&](const Diagnostic& diagnostic) {
    return !files.contains(diagnostic.file) || diagnostic.level == Diagnostic::Level::kWarning;
  });
  return review;
}

}  // namespace

Review review_commit(const CommitLayouts& commit, std::size_t parent_index, Context& context) {
  CommitInfo info = context.store.repository().describe(commit.id);
  Comparison comparison(context, parent_side(commit, parent_index), commit.own, Comparison::Reading::kAhead);
  judge(comparison, commit, info, parent_index, new_in_merge(commit, context), context);
  Review review = finish(comparison, std::move(info), parent_index);
  comparison.say_whether_has_api(review);
  return review;
}

std::optional<Review> review_walked_commit(const CommitLayouts& commit, bool first_parent,
                                           const std::optional<Focus>& focus, Context& context) {
  std::optional<Review> review;
  if (focus && !context.settings.search_all && !context.settings.plain &&
      !Comparison(context, parent_side(commit, 0), commit.own).probe(*focus)) {
    return review;
  }
  if (!first_parent && commit.parents.size() > 1) {
    review = review_merge_alone(commit, context);
  } else if (Comparison comparison(context, parent_side(commit, 0), commit.own); comparison.has_work()) {
    CommitInfo info = context.store.repository().describe(commit.id);
    judge(comparison, commit, info, 0, new_in_merge(commit, context), context);
    review = finish(comparison, std::move(info), 0);
  }
  if (review && review->findings.empty() && review->diagnostics.empty()) review.reset();
  return review;
}

}  // namespace gitapi::engine
