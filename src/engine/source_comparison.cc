#include "engine/source_comparison.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "gitapi/model/text.h"

namespace gitapi::engine {
namespace {

bool has_package(const std::vector<std::string>& packages, std::string_view symbol) {
  while (!symbol.empty() && !std::ranges::binary_search(packages, symbol)) symbol = parent_of(symbol);
  return !symbol.empty();
}

bool lie_alike(const SourceRoot& a, const SourceRoot& b) { return a.name == b.name && a.path == b.path; }

// The file that a finding about the whole package points at.
std::string first_file_of(const SourceSide& side, const SourceFiling& filing, const std::string& package) {
  const auto root = std::ranges::find(side.roots.all, package, &SourceRoot::package);
  if (root == side.roots.all.end()) return policy::kFileName;
  if (const SourceFolder* folder = side.tree.top->folder(root->name)) {
    for (const SourceFile& file : folder->files) {
      const std::string name = root->name + "/" + file.name;
      if (filing.module_of(name) == package) return side.tree.path_of(name);
    }
  }
  return root->path;
}

}  // namespace

SourceComparison::SourceComparison(Context& context, const tree::Scanned& before, const tree::Scanned& after)
    : context_(context) {
  Sources& sources = context.sources;
  // With no old side, there is nothing to turn off.
  if (!sources.reads(before.tree.is_zero() ? after : before, after)) return;
  before_ = sources.side(before.tree);
  after_ = sources.side(after.tree);
  std::ranges::set_union(before_->packages, after_->packages, std::back_inserter(packages_));
  std::erase_if(packages_, [&](const std::string& package) {
    const FileType* had = sources.records_of(before, package);
    const FileType* has = sources.records_of(after, package);
    if (had != nullptr && (has != nullptr || !has_package(before_->packages, package))) return true;
    if (had != nullptr || has != nullptr) half_recorded_.emplace_back(package, had != nullptr ? had : has);
    return false;
  });
  if (packages_.empty()) return;
  roots_differ_ = !std::ranges::equal(before_->roots.all, after_->roots.all, lie_alike);
  keep_lost_roots(after);
  note_switched_off(before, after);
  changed_ = differences_between(before_->tree.top.get(), after_->tree.top.get());
}

// A package that is no longer found, though its code is where it was, is still compared this once.
void SourceComparison::keep_lost_roots(const tree::Scanned& after) {
  if (std::ranges::includes(after_->packages, before_->packages)) return;
  SourceRoots roots = after_->roots;
  for (SourceRoot root : before_->roots.all) {
    if (!root.is_api || !covers(root.package) || has_package(after_->packages, root.package)) continue;
    const std::optional<TreeEntry> now = WholeTree{&context_.store, after.tree}.find(root.path);
    if (!now || now->is_folder() != root.is_folder) continue;
    root.id = now->id;
    if (context_.sources.side_with({.all = {root}}).tree.top->size == 0) continue;
    std::erase_if(roots.all,
                  [&](const SourceRoot& other) { return other.package == root.package && !other.is_api; });
    if (roots.unread.empty() && context_.sources.records_of(after, root.package) == nullptr)
      untracked_.push_back(root.package);
    roots.all.push_back(std::move(root));
  }
  const ObjectId policy_file = after_->policy_file;
  auto kept = std::make_shared<SourceSide>(context_.sources.side_with(std::move(roots)));
  kept->policy_file = policy_file;
  after_ = std::move(kept);
}

void SourceComparison::note_switched_off(const tree::Scanned& before, const tree::Scanned& after) {
  Sources& sources = context_.sources;
  const bool has_new_policy = before_->policy_file != after_->policy_file && !context_.settings.folder_name;
  const bool gains_foreign = !context_.settings.policy.python.packages && sources.has_foreign_files(after) &&
                             !sources.has_foreign_files(before);
  if (!has_new_policy && !gains_foreign) return;
  const std::vector<std::string> were = has_new_policy ? sources.packages_by_own_policy(before) : packages_;
  const std::vector<std::string> are =
      has_new_policy ? sources.packages_by_own_policy(after) : std::vector<std::string>();
  for (const std::string& package : were) {
    if (covers(package) && has_package(before_->packages, package) &&
        has_package(after_->packages, package) && !has_package(are, package) &&
        sources.records_of(after, package) == nullptr)
      untracked_.push_back(package);
  }
}

bool SourceComparison::covers(std::string_view symbol) const { return has_package(packages_, symbol); }

bool SourceComparison::replaces(const ApiFormat& format, std::string_view symbol) const {
  return std::ranges::any_of(half_recorded_, [&](const auto& package) {
    return format.reads(*package.second) && is_within(symbol, package.first);
  });
}

void SourceComparison::report_roots(std::vector<Diagnostic>& diagnostics) const {
  for (const auto& [side, source] : {std::pair(Side::kBefore, before_), std::pair(Side::kAfter, after_)}) {
    require_project_files(context_.repository, *source);
    // A guess at the roots matters only where it changes them.
    if (!roots_differ_) continue;
    for (const SourceRoots::Unread& file : source->roots.unread)
      report_problems(file.path, side, file.problem, {}, diagnostics);
  }
}

void SourceComparison::narrow_to(std::vector<std::string> symbols) {
  only_ = std::move(symbols);
  std::ranges::sort(only_);
  only_.erase(std::unique(only_.begin(), only_.end()), only_.end());
}

Judgement SourceComparison::judge(Hints& hints, bool may_use_thread) const {
  Judgement judgement;
  if (!has_work()) return judgement;
  const policy::Policy& policy = context_.settings.policy;
  if (!changed_.empty()) {
    judgement = context_.sources.format().compare({before_->tree,
                                                   after_->tree,
                                                   changed_,
                                                   {packages_, policy.python, policy.keyword_only},
                                                   hints,
                                                   may_use_thread,
                                                   only_});
  }
  report_roots(judgement.diagnostics);
  const RuleInfo& rule = formats::untracked_rule();
  for (const std::string& package : std::set(untracked_.begin(), untracked_.end())) {
    judgement.changes.push_back(
        {.edit = {.rule = &rule, .severity = rule.severity},
         .place = {.symbol = package,
                   .surface = surface_of_package(package),
                   .file = first_file_of(*after_, context_.sources.filing(), package)}});
  }
  return judgement;
}

void SourceComparison::list_files(std::vector<ChangedFile>& files) const {
  if (!has_api()) return;
  const auto add = [&](const std::string& name, const SourceFile* before, const SourceFile* after) {
    if ((after != nullptr ? after : before)->id.is_zero() ||
        !covers(context_.sources.filing().module_of(name)))
      return;
    ChangedFile file{.path = (after != nullptr ? after_ : before_)->tree.path_of(name), .cosmetic = true};
    file.status = before == nullptr  ? FileStatus::kAdded
                  : after == nullptr ? FileStatus::kRemoved
                                     : FileStatus::kModified;
    if (after != nullptr) file.after = after->id;
    if (before != nullptr) file.before = before->id;
    if (before != nullptr && before_->tree.path_of(name) != file.path) {
      file.from = before_->tree.path_of(name);
      file.status = FileStatus::kRenamed;
    }
    if (file.before != file.after || !file.from.empty()) files.push_back(std::move(file));
  };
  for (const auto& [name, before, after] : changed_) add(name, before, after);
  if (!roots_differ_) return;
  for (const auto& [name, none, after] : differences_between(nullptr, after_->tree.top.get())) {
    const SourceFile* before = before_->tree.top->file(name);
    if (before != nullptr && before->id == after->id) add(name, before, after);
  }
}

}  // namespace gitapi::engine
