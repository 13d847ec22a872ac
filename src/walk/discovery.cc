#include "walk/discovery.h"

#include <algorithm>
#include <utility>

#include "gitapi/tree/api_tree.h"

namespace gitapi::walk {
namespace {

// docs/performance.md states these four.
constexpr std::size_t kExactCommits = 1'000;
constexpr std::size_t kExactCommitsForFewEntries = 4'000;
constexpr std::size_t kExactTrees = 20'000;
constexpr std::size_t kCommitsPerSample = 4'000;

// A walk that stops early should not have read far ahead, so the first samples lie closer.
constexpr std::size_t kFirstSample = 250;
// Watching a larger folder costs less than reading all of it to show that it is no API.
constexpr std::size_t kMostFilesToRuleOut = 256;
constexpr std::size_t kMostToScout = 1024;
constexpr std::size_t kScoutedPerTurn = 64;

}  // namespace

Discovery::Discovery(engine::Engine& engine, const Walk& walk)
    : store_(engine.context().store),
      sources_(engine.context().sources),
      settings_(engine.settings()),
      first_parent_(walk.commits.first_parent),
      exact_commits_(walk.wanted ? kExactCommitsForFewEntries : kExactCommits),
      commit_matters_(walk.commit_matters),
      commits_(engine.repository(), walk.commits),
      fetcher_(engine.context(), walk.commits),
      scanner_(store_.scanner()) {
  for (const ObjectId& tip : walk.commits.range.include) sources_.consider(tip);
}

bool Discovery::is_sampling() const {
  return may_sample() && visited_ >= exact_commits_ && scanner_.trees_read() >= kExactTrees;
}

// Searches the whole tree, and notes each version of a folder that is not watched.
tree::Layout Discovery::search(const ObjectId& tree) {
  const bool help = scanner_.trees_read() == 0 && may_use_helper(settings_);
  tree::Layout layout = help ? scanner_.scan_with_help(tree) : scanner_.scan(tree);
  const tree::Scanned side{tree, layout};
  if (visited_ == 0) reads_source_ = sources_.may_read();
  if (!end_.has_api && reads_source_) note_source(side);
  if ((end_.has_api && !may_sample()) || same_files(layout, searched_.layout)) return layout;
  for (const Filing* filing : store_.filings()) {
    tree::ApiTree sets(store_, *filing, side);
    for (const std::string& path : sets.differing_from({store_, *filing, searched_})) {
      tree::SurfaceContents contents = sets.contents_at(path);
      if (api_folders_.contains(path) || contents == tree::SurfaceContents()) continue;
      end_.has_api = end_.has_api || sets.at(path).exists();
      has_lone_files_ = has_lone_files_ || !contents.files.empty();
      if (may_sample()) unsorted_.push_back({filing, path, std::move(contents)});
    }
  }
  searched_ = side;
  return layout;
}

void Discovery::note_source(const tree::Scanned& side) {
  const std::shared_ptr<const engine::SourceSide> source = sources_.side(side.tree);
  end_.has_api = !source->packages.empty();
  if (end_.why_no_api.empty()) end_.why_no_api = source->roots.advice;
}

bool Discovery::is_same(const tree::Scanned& commit, const tree::Scanned& parent) {
  return same_files(commit.layout, parent.layout) &&
         !(reads_source_ && sources_.reads(parent, commit) &&
           sources_.side(commit.tree)->differs_from(*sources_.side(parent.tree)));
}

// Put off until the walk samples, which a short one never does.
void Discovery::watch_new_folders() {
  const std::size_t known = api_folders_.size();
  for (const auto& [filing, path, contents] : std::exchange(unsorted_, {})) {
    if (api_folders_.contains(path)) continue;
    tree::SurfaceFiles folder(store_, *filing, {}, path, contents);
    if (folder.entries().size() > kMostFilesToRuleOut || folder.exists()) api_folders_.insert(path);
  }
  if (api_folders_.size() > known) scanner_.watch(api_folders_);
}

std::size_t Discovery::commits_to_read() const {
  if (is_sampling()) return std::clamp(2 * (visited_ - exact_commits_), kFirstSample, kCommitsPerSample);
  if (may_sample() || !may_use_helper(settings_)) return 1;
  return std::clamp<std::size_t>(visited_ / 8, 1, kMostToScout);
}

void Discovery::read_ahead() {
  if (failure_) std::rethrow_exception(failure_);
  const std::size_t wanted = commits_to_read();
  try {
    while (ahead_.size() < wanted && !exhausted_) {
      std::optional<git::WalkStep> step = commits_.next();
      exhausted_ = !step;
      if (!step) break;
      fetcher_.step();
      ahead_.push_back(std::move(*step));
    }
  } catch (...) {
    if (ahead_.empty()) throw;
    failure_ = std::current_exception();
  }
  if (wanted == 1 || ahead_.empty()) return;
  if (!is_sampling()) {
    const std::lock_guard lock(unsearched_mutex_);
    for (const git::WalkStep& step : ahead_) unsearched_.push_back(step.commit.tree);
    return;
  }
  search(ahead_.back().commit.tree);
  if (exhausted_ && !ahead_.back().parent_trees.empty()) search(ahead_.back().parent_trees[0]);
}

std::optional<engine::CommitLayouts> Discovery::visit(const git::WalkStep& step) {
  if (step.commit.cut_off) {
    search(step.commit.tree);
    end_.cut_off.push_back(step.commit.id);
    return std::nullopt;
  }
  const auto layouts = [&](const auto& scan) {
    engine::CommitLayouts commit{step.commit.id, {step.commit.tree, scan(step.commit.tree)}};
    for (const ObjectId& tree : step.parent_trees) {
      commit.parents.push_back({tree, scan(tree)});
      // A commit that equals a parent is not judged, so its other parents need no look.
      if ((commit.parents.size() == 1 || !first_parent_) && is_same(commit.own, commit.parents.back())) {
        return std::optional<engine::CommitLayouts>();
      }
    }
    return commit.own.layout == nullptr && !reads_source_ && commit.parents.empty()
               ? std::nullopt
               : std::optional(std::move(commit));
  };
  const auto exact = [&](const ObjectId& tree) { return search(tree); };
  if (!is_sampling()) return layouts(exact);

  watch_new_folders();
  std::optional<engine::CommitLayouts> commit =
      layouts([&](const ObjectId& tree) { return scanner_.scan_watched(tree); });
  if (!commit || commit->parents.empty()) return commit;
  // A folder that came may have come from an unknown one. A merge mostly just brings it along.
  const auto keeps_folders = [&](const tree::Scanned& parent) {
    return same_folders(commit->own.layout, parent.layout);
  };
  const bool settled =
      first_parent_ ? keeps_folders(commit->parents[0]) : std::ranges::any_of(commit->parents, keeps_folders);
  return settled ? commit : layouts(exact);
}

std::optional<engine::CommitLayouts> Discovery::advance(std::size_t most) {
  for (; most > 0 && !is_done(); --most) {
    if (ahead_.empty()) read_ahead();
    if (ahead_.empty()) break;
    if (const std::lock_guard lock(unsearched_mutex_); !unsearched_.empty()) unsearched_.pop_front();
    std::optional<engine::CommitLayouts> commit = visit(ahead_.front());
    ahead_.pop_front();
    ++visited_;
    if (commit && (!commit_matters_ || commit_matters_(store_.repository().describe(commit->id))))
      return commit;
  }
  return std::nullopt;
}

bool Discovery::scout() {
  std::vector<ObjectId> trees;
  {
    const std::lock_guard lock(unsearched_mutex_);
    const auto first =
        unsearched_.end() - static_cast<std::ptrdiff_t>(std::min(unsearched_.size() / 2, kScoutedPerTurn));
    trees.assign(first, unsearched_.end());
    unsearched_.erase(first, unsearched_.end());
  }
  try {
    for (const ObjectId& tree : trees) scanner_.scan_aside(tree);
  } catch (const std::exception&) {
    // The walk meets the same failure, if it gets there.
  }
  return !trees.empty();
}

}  // namespace gitapi::walk
