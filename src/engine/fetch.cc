#include "gitapi/engine/fetch.h"

#include <algorithm>
#include <set>
#include <utility>

#include "gitapi/model/limits.h"
#include "gitapi/tree/api_tree.h"

namespace gitapi::engine {
namespace {

void add_api_files(tree::FileStore& store, const tree::Scanned& last, const tree::Scanned& next,
                   std::set<ObjectId>& blobs) {
  for (const Filing* filing : store.filings()) {
    tree::ApiTree before(store, *filing, last);
    tree::ApiTree after(store, *filing, next);
    for (const std::string& path : after.differing_from(before)) {
      for (const git::TreeDifference& file : after.at(path).changes_since(before.at(path))) {
        if (file.after) blobs.insert(file.after->id);
      }
    }
  }
}

void fetch_blobs(const Folders& folders, const std::set<ObjectId>& blobs) {
  folders.expect(std::vector(blobs.begin(), blobs.end()));
}

// Each tree is searched only where it differs from the last.
class MissingBlobs {
 public:
  explicit MissingBlobs(Context& context) : context_(context), scanner_(context.store.scanner()) {}

  // API files decide whether source is read, and project files where it lies, so there are three batches.
  void fetch_for(const std::vector<ObjectId>& trees) {
    std::vector<tree::Scanned> sides;
    for (const ObjectId& tree : trees) {
      sides.push_back({tree, scanner_.scan(tree)});
      add_api_files(context_.store, std::exchange(last_, sides.back()), sides.back(), blobs_);
    }
    fetch();
    // A side with foreign files is still read where the other has none.
    if (std::ranges::none_of(sides, [&](const tree::Scanned& side) { return context_.sources.reads(side); }))
      return;
    for (const tree::Scanned& side : sides) add_project_files(side.tree, 0);
    fetch();
    if (!needs_source(sides)) return;
    for (const tree::Scanned& side : sides) add_source(side);
    fetch();
  }

 private:
  void fetch() { fetch_blobs(context_.store, std::exchange(blobs_, {})); }

  void add_project_files(const ObjectId& folder, int depth) {
    if (depth > kMaxFolderDepth || !searched_.insert(folder).second) return;
    const FolderEntries listed = context_.store.list(folder);
    for (const TreeEntry& entry : listed.entries) {
      if (entry.is_folder()) add_project_files(entry.id, depth + 1);
      if (tree::is_file(entry) && context_.sources.filing().tells_roots(entry.name)) blobs_.insert(entry.id);
    }
  }

  // API files may judge every package, in every tree.
  bool needs_source(const std::vector<tree::Scanned>& sides) const {
    return std::ranges::any_of(sides, [&](const tree::Scanned& side) {
      return std::ranges::any_of(context_.sources.side(side.tree)->packages, [&](const std::string& package) {
        return context_.sources.records_of(side, package) == nullptr;
      });
    });
  }

  void add_source(const tree::Scanned& side) {
    const std::shared_ptr<const SourceSide> source = context_.sources.side(side.tree);
    for (const SourceDifference& file : differences_between(last_source_.get(), source->tree.top.get())) {
      if (file.after != nullptr && !file.after->id.is_zero()) blobs_.insert(file.after->id);
    }
    last_source_ = source->tree.top;
  }

  Context& context_;
  tree::LayoutScanner scanner_;
  tree::Scanned last_;
  std::shared_ptr<const SourceFolder> last_source_;
  std::set<ObjectId> searched_;
  std::set<ObjectId> blobs_;
};

}  // namespace

void fetch_for_trees(Context& context, const std::vector<ObjectId>& trees) {
  if (context.repository.is_partial()) MissingBlobs(context).fetch_for(trees);
}

void fetch_api_files(tree::FileStore& store, const tree::Scanned& side) {
  std::set<ObjectId> blobs;
  add_api_files(store, {}, side, blobs);
  fetch_blobs(store, blobs);
}

struct WalkFetcher::State {
  State(Context& context, const git::WalkOptions& walk) : blobs(context), commits(context.repository, walk) {}

  MissingBlobs blobs;
  git::CommitWalk commits;
  std::size_t batch = 8;
  std::size_t ahead = 0;
};

WalkFetcher::WalkFetcher(Context& context, const git::WalkOptions& walk)
    : state_(context.settings.fetch && context.repository.is_partial()
                 ? std::make_unique<State>(context, walk)
                 : nullptr) {}

WalkFetcher::~WalkFetcher() = default;

void WalkFetcher::step() {
  if (state_ == nullptr) return;
  if (state_->ahead == 0) {
    std::vector<ObjectId> trees;
    for (; state_->ahead < state_->batch; ++state_->ahead) {
      const std::optional<git::WalkStep> next = state_->commits.next();
      if (!next) continue;
      trees.push_back(next->commit.tree);
      trees.insert(trees.end(), next->parent_trees.begin(), next->parent_trees.end());
    }
    state_->blobs.fetch_for(trees);
    state_->batch *= 2;
  }
  --state_->ahead;
}

}  // namespace gitapi::engine
