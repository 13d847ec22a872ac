#include "gitapi/engine/engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <thread>

#include "engine/comparison.h"
#include "engine/listing.h"
#include "gitapi/engine/commit_review.h"
#include "gitapi/engine/fetch.h"
#include "gitapi/engine/names.h"
#include "gitapi/formats/table.h"
#include "gitapi/model/error.h"

namespace gitapi::engine {

namespace {

std::vector<tree::Scanned> scan_trees(Context& context, const std::vector<ObjectId>& trees) {
  if (context.settings.fetch) fetch_for_trees(context, trees);
  tree::LayoutScanner scanner = context.store.scanner();
  std::vector<tree::Scanned> found;
  found.reserve(trees.size());
  for (const ObjectId& tree : trees)
    found.push_back(
        {tree, may_use_helper(context.settings) ? scanner.scan_with_help(tree) : scanner.scan(tree)});
  return found;
}

// Without its tree, a format finds nothing beside its files.
tree::Scanned scan_for_names(Context& context, const ObjectId& tree) {
  tree::Scanned side = scan_trees(context, {tree})[0];
  if (!context.sources.reads(side)) side.tree = {};
  return side;
}

}  // namespace

unsigned thread_count(const Settings& settings) {
  return settings.jobs != 0 ? settings.jobs : std::thread::hardware_concurrency();
}

Context::Context(git::Repository& given_repository, Settings given)
    : repository(given_repository),
      settings(std::move(given)),
      store(repository, formats::make_formats(settings.plain),
            {{settings.policy.pinned_folders, settings.policy.excluded_folders},
             settings.plain,
             settings.fetch}),
      sources(store, settings) {
  std::vector<Shorthand>& shorthands = settings.policy.naming.shorthands;
  for (const auto& format : store.formats())
    std::ranges::move(format->shorthands(), std::back_inserter(shorthands));
}

Engine::Engine(git::Repository& repository, Settings settings)
    : context_(std::make_unique<Context>(repository, std::move(settings))) {}

Engine::~Engine() = default;

Review Engine::diff(const ObjectId& base_commit, const ObjectId& head_commit, const Renames& known) {
  context_->sources.consider(head_commit);
  Review review = diff_trees(context_->repository.commit(base_commit).tree,
                             context_->repository.commit(head_commit).tree, known);
  review.base = base_commit;
  review.head = head_commit;
  return review;
}

Review Engine::diff_trees(const ObjectId& before, const ObjectId& after, const Renames& known) {
  const std::vector<tree::Scanned> layouts = scan_trees(*context_, {before, after});
  Comparison comparison(*context_, layouts[0], layouts[1], Comparison::Reading::kAhead);
  comparison.judge({.in_between = known});
  Review review = comparison.finish();
  comparison.say_whether_has_api(review);
  return review;
}

Review Engine::show(const ObjectId& commit, std::size_t parent) {
  const git::Commit shown = context_->repository.commit(commit);
  if (shown.cut_off) git::fail_shallow("the parent of " + commit.short_hex());
  if (parent == 0 || parent > std::max<std::size_t>(shown.parents.size(), 1)) {
    throw Error(fmt::format("commit {} has no parent {}; it has {}", commit.short_hex(), parent,
                            shown.parents.size()));
  }
  context_->sources.consider(commit);
  std::vector<ObjectId> trees = {shown.tree};
  for (const ObjectId& id : shown.parents) trees.push_back(context_->repository.commit(id).tree);
  const std::vector<tree::Scanned> layouts = scan_trees(*context_, trees);
  return review_commit({commit, layouts[0], {layouts.begin() + 1, layouts.end()}}, parent - 1, *context_);
}

git::Repository& Engine::repository() const { return context_->repository; }
const Settings& Engine::settings() const { return context_->settings; }
const Naming& Engine::naming() const { return context_->settings.policy.naming; }

void Engine::decide_source_by(const ObjectId& tree) { context_->sources.impose(tree); }

void Engine::pass_over_equal_packages(const ObjectId& before, const ObjectId& after) {
  context_->sources.pass_over_equal(before, after);
}

std::vector<std::string> Engine::unfound_packages(const std::vector<ObjectId>& trees) {
  std::vector<std::string> packages = settings().policy.python.packages.value_or(std::vector<std::string>());
  if (packages.empty()) return packages;
  for (const tree::Scanned& side : scan_trees(*context_, trees)) {
    if (side.tree.is_zero()) continue;
    const std::shared_ptr<const SourceSide> source = context_->sources.side(side.tree);
    std::erase_if(packages, [&](const std::string& package) {
      return std::ranges::count(source->roots.unfound, package) == 0 ||
             context_->sources.records_of(side, package) != nullptr;
    });
  }
  return packages;
}

void Engine::require_pinned_folders(const std::vector<ObjectId>& trees) {
  const std::vector<std::string>& pins = settings().policy.pinned_folders;
  if (pins.empty()) return;
  std::vector<tree::Layout> layouts;
  std::vector<std::string> roots;
  for (const ObjectId& id : trees) {
    const tree::Layout& layout = layouts.emplace_back(context_->store.scanner().scan(id));
    if (!context_->sources.reads({id, layout})) continue;
    const std::shared_ptr<const SourceSide> source = context_->sources.side(id);
    for (const SourceRoot& root : source->roots.all) roots.push_back(root.path);
  }
  for (const std::string& pin : pins) {
    const tree::Scope scope{.pinned = {&pin, 1}};
    if (std::ranges::none_of(roots, [&](const std::string& root) { return scope.allows(root); }))
      tree::require_match(pin, layouts);
  }
}

std::vector<SurfaceModel> Engine::models(const ObjectId& tree) {
  return model_surfaces(*context_, scan_trees(*context_, {tree})[0]);
}

Listing Engine::list(const ObjectId& tree) { return list_api(*context_, scan_trees(*context_, {tree})[0]); }

Listing list_names(Engine& engine, const ObjectId& tree, const NameSearch::Wanted& wanted) {
  return list_api(engine.context(), scan_for_names(engine.context(), tree), wanted);
}

std::vector<std::string> some_symbols_at(Engine& engine, const ObjectId& commit,
                                         const NameSearch::Wanted& wanted) {
  Context& context = engine.context();
  return name_symbols(context, scan_for_names(context, context.repository.commit(commit).tree), wanted);
}

NameSearch::Wanted owners_of(std::set<std::string, std::less<>> symbols) {
  return [symbols = std::move(symbols)](std::string_view owner, std::string_view /*file*/) {
    const auto next = symbols.lower_bound(owner);
    return next != symbols.end() && next->starts_with(owner);
  };
}

std::vector<SurfaceName> Engine::surfaces(const ObjectId& tree) {
  return name_surfaces(*context_, scan_trees(*context_, {tree})[0]);
}

std::vector<std::string> Engine::symbols_at(const ObjectId& commit) {
  return some_symbols_at(*this, commit, {});
}

}  // namespace gitapi::engine
