#include "gitapi/engine/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <thread>

#include "engine/comparison.h"
#include "engine/listing.h"
#include "gitapi/engine/commit_review.h"
#include "gitapi/engine/fetch.h"
#include "gitapi/formats/table.h"
#include "gitapi/model/error.h"

namespace gitapi::engine {

using tree::Layout;

unsigned thread_count(const Settings& settings) {
  return settings.jobs != 0 ? settings.jobs : std::thread::hardware_concurrency();
}

struct Engine::State {
  State(git::Repository& source, Settings given)
      : repository(source),
        settings(std::move(given)),
        store(source, formats::make_formats(settings.plain), settings.plain, settings.fetch),
        scanner(source, store.filings()) {
    std::vector<Shorthand>& shorthands = settings.policy.naming.shorthands;
    for (const auto& format : store.formats())
      std::ranges::move(format->shorthands(), std::back_inserter(shorthands));
  }

  std::vector<tree::Scanned> layouts(const std::vector<ObjectId>& trees) {
    if (settings.fetch) fetch_for_trees(repository, settings, trees);
    std::vector<tree::Scanned> found;
    found.reserve(trees.size());
    for (const ObjectId& tree : trees) {
      found.push_back({tree, may_use_helper(settings) ? scanner.scan_with_help(tree) : scanner.scan(tree)});
    }
    return found;
  }

  git::Repository& repository;
  Settings settings;
  tree::FileStore store;
  tree::LayoutScanner scanner;
};

Engine::Engine(git::Repository& repository, Settings settings)
    : state_(std::make_unique<State>(repository, std::move(settings))) {}

Engine::~Engine() = default;

Review Engine::diff(const ObjectId& base_commit, const ObjectId& head_commit, const Renames& known) {
  Review review = diff_trees(state_->repository.commit(base_commit).tree,
                             state_->repository.commit(head_commit).tree, known);
  review.base = base_commit;
  review.head = head_commit;
  return review;
}

Review Engine::diff_trees(const ObjectId& before, const ObjectId& after, const Renames& known) {
  const std::vector<tree::Scanned> layouts = state_->layouts({before, after});
  Comparison comparison(state_->store, state_->settings, layouts[0], layouts[1], Comparison::Reading::kAhead);
  comparison.judge({.in_between = known});
  const bool has_api = comparison.has_api();
  Review review = comparison.finish();
  review.has_api = has_api;
  return review;
}

Review Engine::show(const ObjectId& commit, std::size_t parent) {
  const git::Commit shown = state_->repository.commit(commit);
  if (shown.cut_off) git::fail_shallow("the parent of " + commit.short_hex());
  if (parent == 0 || parent > std::max<std::size_t>(shown.parents.size(), 1)) {
    throw Error(fmt::format("commit {} has no parent {}; it has {}", commit.short_hex(), parent,
                            shown.parents.size()));
  }
  std::vector<ObjectId> trees = {shown.tree};
  for (const ObjectId& id : shown.parents) trees.push_back(state_->repository.commit(id).tree);
  const std::vector<tree::Scanned> layouts = state_->layouts(trees);
  return review_commit({commit, layouts[0], {layouts.begin() + 1, layouts.end()}}, parent - 1, state_->store,
                       state_->settings);
}

git::Repository& Engine::repository() const { return state_->repository; }
const Settings& Engine::settings() const { return state_->settings; }
const Naming& Engine::naming() const { return state_->settings.policy.naming; }
tree::FileStore& Engine::store() const { return state_->store; }

void Engine::require_pinned_folders(const std::vector<ObjectId>& trees) {
  const std::vector<std::string>& pins = state_->settings.policy.pinned_folders;
  if (pins.empty()) return;
  std::vector<Layout> layouts;
  layouts.reserve(trees.size());
  for (const ObjectId& id : trees) layouts.push_back(state_->scanner.scan(id));
  for (const std::string& pin : pins) tree::require_match(pin, layouts);
}

Listing Engine::list(const ObjectId& tree) {
  return list_api(state_->store, state_->settings, state_->layouts({tree})[0]);
}

std::vector<SurfaceName> Engine::surfaces(const ObjectId& tree) {
  return name_surfaces(state_->store, state_->settings, state_->layouts({tree})[0]);
}

std::vector<std::string> Engine::symbols_at(const ObjectId& commit) {
  return name_symbols(state_->store, state_->settings,
                      state_->layouts({state_->repository.commit(commit).tree})[0]);
}

}  // namespace gitapi::engine
