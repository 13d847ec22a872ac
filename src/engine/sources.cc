#include "gitapi/engine/sources.h"

#include <algorithm>
#include <map>
#include <utility>

#include "gitapi/engine/fetch.h"
#include "gitapi/engine/policy_file.h"
#include "gitapi/git/revisions.h"
#include "gitapi/model/error.h"
#include "gitapi/model/private_twin.h"
#include "gitapi/model/text.h"
#include "gitapi/tree/api_tree.h"

namespace gitapi::engine {
namespace {

// Several times a walk's window.
constexpr std::size_t kRememberedSides = 1024;

// The first file that can be read speaks for its set.
bool is_foreign(tree::SurfaceFiles& set) {
  if (!set.exists()) return false;
  for (const TreeEntry& entry : set.entries()) {
    const ApiFile* file = set.load(entry);
    if (file != nullptr && file->type != nullptr && !file->error) return !file->is_recorded();
  }
  return true;
}

// Naming a package pins it, whatever folders are pinned.
void apply_folders(const policy::Policy& policy, SourceRoots& roots) {
  tree::Scope scope{.excluded = policy.excluded_folders};
  if (!policy.python.packages) scope.pinned = policy.pinned_folders;
  for (SourceRoot& root : roots.all) {
    root.is_api =
        root.is_api && scope.allows(root.is_folder ? root.path : std::string(parent_of(root.path, '/')));
  }
}

// Its surface, which is one with a private twin that may implement it.
std::string family_of(const SourceRoot& root) {
  return surface_of_package(std::string(public_twin_of(root.package)));
}

std::vector<std::string> api_packages(const SourceRoots& roots) {
  std::vector<std::string> packages;
  for (const SourceRoot& root : roots.all) {
    if (root.is_api) packages.push_back(root.package);
  }
  std::ranges::sort(packages);
  packages.erase(std::unique(packages.begin(), packages.end()), packages.end());
  return packages;
}

}  // namespace

bool SourceSide::differs_from(const SourceSide& other) const {
  return (!packages.empty() || !other.packages.empty()) &&
         (tree.top->id != other.tree.top->id || packages != other.packages ||
          policy_file != other.policy_file);
}

void require_project_files(const git::Repository& repository, const SourceSide& side) {
  for (const SourceRoots::Unread& file : side.roots.unread) {
    if (file.missing) git::fail_missing_file(repository, file.path, *file.missing);
  }
}

Sources::Sources(tree::FileStore& store, const Settings& settings)
    : files_(store),
      settings_(settings),
      reader_(formats::make_source(settings.policy.python, settings.plain, settings.keeps_models)),
      store_(store, *reader_.filing, *reader_.format, settings.plain),
      sides_(kRememberedSides),
      foreign_(kRememberedSides) {}

void Sources::consider(const ObjectId& commit) {
  const std::lock_guard lock(deciding_mutex_);
  if (is_imposed_) return;
  considered_.push_back(commit);
  is_known_off_ = false;
}

void Sources::impose(const ObjectId& tree) {
  const std::lock_guard lock(deciding_mutex_);
  considered_.clear();
  newest_ = {.tree = tree};
  newest_is_foreign_.reset();
  is_imposed_ = true;
  is_known_off_ = false;
}

void Sources::pass_over_equal(const ObjectId& before, const ObjectId& after) {
  const auto contents_of = [&](const ObjectId& tree) {
    std::map<std::string, std::vector<SourceRoot>> surfaces;
    for (SourceRoot& root : filing().find_roots({&files_, tree}, settings_.folder_name).all)
      surfaces[family_of(root)].push_back(std::move(root));
    std::map<std::string, ObjectId> contents;
    for (const auto& [surface, roots] : surfaces) contents[surface] = store_.lay_out(roots).top->id;
    return contents;
  };
  std::map<std::string, ObjectId> now = contents_of(after);
  for (const auto& [surface, content] : contents_of(before)) {
    if (now[surface] == content) passed_over_.insert(surface);
  }
}

bool Sources::may_read() {
  if (is_named()) return !settings_.policy.python.packages->empty();
  if (settings_.folder_name) return true;
  const std::lock_guard lock(deciding_mutex_);
  const git::Repository& repository = files_.repository();
  if (!newest_) {
    const std::optional<ObjectId> head = git::try_resolve(repository, "HEAD");
    newest_ = head ? repository.commit(*head) : git::Commit();
  }
  for (const ObjectId& id : std::exchange(considered_, {})) {
    git::Commit commit = repository.commit(id);
    if (commit.time <= newest_->time) continue;
    newest_ = std::move(commit);
    newest_is_foreign_.reset();
  }
  if (!newest_is_foreign_) {
    const tree::Scanned newest{newest_->tree, files_.scanner().scan(newest_->tree)};
    if (settings_.fetch) fetch_api_files(files_, newest);
    newest_is_foreign_ = has_foreign_files(newest);
  }
  is_known_off_ = *newest_is_foreign_;
  return !is_known_off_;
}

bool Sources::reads(const tree::Scanned& side) {
  if (is_known_off_) return false;
  return (is_named() || is_imposed_ || !has_foreign_files(side)) && may_read();
}

bool Sources::reads(const tree::Scanned& before, const tree::Scanned& after) {
  // Two folders have no history that could say which is the usual one.
  return reads(before) && (!settings_.folder_name || reads(after));
}

bool Sources::has_foreign_files(const tree::Scanned& side) {
  if (side.layout == nullptr) return false;
  {
    const std::lock_guard lock(mutex_);
    if (const bool* known = foreign_.find(side.layout)) return *known;
  }
  const bool found = std::ranges::any_of(files_.filings(), [&](const Filing* filing) {
    return tree::ApiTree(files_, *filing, side).any_set(is_foreign);
  });
  const std::lock_guard lock(mutex_);
  foreign_.insert(side.layout, found, 1);
  return found;
}

const FileType* Sources::records_of(const tree::Scanned& side, std::string_view package) {
  const FileType* found = nullptr;
  const auto describes_it = [&](tree::SurfaceFiles& set) {
    const FileType* type = set.type();
    if (type == nullptr || !type->stands_for_source) return false;
    for (std::string_view name = package; !name.empty(); name = parent_of(name)) {
      if (set.entry(type->file_name_for(name)) != nullptr) found = type;
    }
    return found != nullptr;
  };
  for (const Filing* filing : files_.filings()) {
    if (side.layout != nullptr && tree::ApiTree(files_, *filing, side).any_set(describes_it)) break;
  }
  return found;
}

SourceSide Sources::side_with(SourceRoots roots) const {
  SourceSide side{.packages = api_packages(roots)};
  side.tree = store_.lay_out(roots.all);
  side.roots = std::move(roots);
  return side;
}

std::shared_ptr<const SourceSide> Sources::side(const ObjectId& tree) {
  if (!settings_.plain) {
    const std::lock_guard lock(mutex_);
    if (const auto* known = sides_.find(tree)) return *known;
  }
  const WholeTree whole{&files_, tree};
  SourceRoots roots = filing().find_roots(whole, settings_.folder_name);
  apply_folders(settings_.policy, roots);
  for (SourceRoot& root : roots.all) root.is_api = root.is_api && !passed_over_.contains(family_of(root));
  auto found = std::make_shared<SourceSide>(side_with(std::move(roots)));
  found->policy_file = policy_blob(files_.repository(), tree);
  const std::lock_guard lock(mutex_);
  sides_.insert(tree, found, 1);
  return found;
}

std::vector<std::string> Sources::packages_by_own_policy(const tree::Scanned& side) {
  const WholeTree whole{&files_, side.tree};
  const Blob file = whole.read(policy::kFileName);
  if (file.state == Blob::State::kMissing)
    git::fail_missing_file(files_.repository(), policy::kFileName,
                           policy_blob(files_.repository(), side.tree));
  policy::Policy own;
  try {
    own = parse_policy(file.bytes, policy::kFileName);
  } catch (const Error&) {
    own = settings_.policy;  // it would stop every command, and so hides nothing
  }
  if (!own.python.packages && has_foreign_files(side)) return {};
  SourceRoots roots = formats::make_source(own.python, true).filing->find_roots(whole, settings_.folder_name);
  apply_folders(own, roots);
  return api_packages(roots);
}

}  // namespace gitapi::engine
