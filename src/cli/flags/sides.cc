#include "cli/flags/sides.h"

#include <fmt/format.h>

#include <filesystem>

#include "cli/flags/bare_paths.h"
#include "gitapi/formats/table.h"
#include "gitapi/git/revisions.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/git/subtree.h"
#include "gitapi/model/error.h"

namespace gitapi::cli {
namespace {

bool is_folder(const std::string& path) {
  std::error_code error;
  const bool folder = std::filesystem::is_directory(std::filesystem::status(path, error));
  if (error) throw Error(fmt::format("cannot read '{}': {}", path, error.message()));
  return folder;
}

[[noreturn]] void fail_mixed_sides(const std::vector<std::string>& words) {
  throw Error(fmt::format("of '{}' and '{}' only one is a folder; give two folders or two files", words[0],
                          words[1]));
}

}  // namespace

void SideFlags::declare(Flags& flags) {
  flags.toggle("--cached,--staged", staged, "Compare with the index instead of the working tree");
  flags.toggle("--no-index", no_index, "Compare two folders or two files, outside any repository");
}

ObjectId snapshot_path(git::Repository& repository, const std::string& path, const std::string& name,
                       const std::optional<std::vector<std::string>>& only_packages) {
  if (!is_folder(path)) return git::snapshot_file(repository, path, name);
  const std::string own = folder_name_of(path) + "/";  // it may itself be the package
  const auto wanted = [&](std::string_view file) {
    return formats::may_be_api_file(file) &&
           (!only_packages || !formats::is_source_outside(own + std::string(file), *only_packages));
  };
  return git::snapshot_folder(repository, path, wanted, formats::counts_by_name);
}

std::string folder_name_of(const std::string& path) {
  // A lone file may be the one that makes its folder a package.
  return (std::filesystem::absolute(path) / (is_folder(path) ? "" : "../"))
      .lexically_normal()
      .parent_path()
      .filename();
}

engine::Settings for_subtree(engine::Settings settings, const std::string& folder,
                             const std::vector<std::string>& paths) {
  if (!folder.empty())
    settings.folder_name = std::filesystem::path(folder + "/").lexically_normal().parent_path().filename();
  settings.paths = git::Pathspec(paths, "");
  settings.policy.pinned_folders.clear();
  settings.policy.excluded_folders.clear();
  return settings;
}

Sides::Sides(const SideFlags& flags, const EngineFlags& engine_flags, const Arguments& typed)
    : is_outside_(flags.no_index),
      repository_(is_outside_ ? git::Repository::in_memory() : git::Repository::open()),
      arguments_(is_outside_ ? typed : with_bare_paths(repository_, typed)) {
  engine::Settings settings;
  if (is_outside_) {
    choose_files(flags);
    settings =
        engine_flags.settings(repository_, arguments_.paths, checkout_policy(nullptr, engine_flags.config));
    settings.folder_name = folder_name_of(arguments_.words[1]);
  } else if (choose_subtrees(flags.staged)) {
    settings = for_subtree(engine_flags.settings(repository_, {}), subtree_, arguments_.paths);
  } else {
    choose_revisions(flags.staged);
    settings = engine_flags.settings(repository_, arguments_.paths);
  }
  settings.keeps_models = flags.keeps_models;
  engine_ = std::make_unique<engine::Engine>(repository_, std::move(settings));
}

void Sides::choose_files(const SideFlags& flags) {
  std::vector<std::string>& words = arguments_.words;
  if (words.empty()) words.swap(arguments_.paths);
  if (words.size() != 2 || flags.staged) throw Error("--no-index takes two folders or two files: OLD NEW");
  const bool are_folders = is_folder(words[0]);
  if (are_folders != is_folder(words[1])) fail_mixed_sides(words);
  const std::string name = formats::shared_file_name(words[0], words[1]);
  before_ = snapshot_path(repository_, words[0], name, flags.only_packages);
  after_ = snapshot_path(repository_, words[1], name, flags.only_packages);
}

bool Sides::choose_subtrees(bool staged) {
  const std::vector<std::string>& words = arguments_.words;
  if (words.empty() || words.size() > 2) return false;
  std::optional<git::Subtree> before = git::resolve_subtree(repository_, words.front());
  std::optional<git::Subtree> after = git::resolve_subtree(repository_, words.back());
  if (!before && !after) return false;
  if (words.size() == 1 || staged)
    throw Error("REVISION:PATH needs a second side, as in HEAD:api/v1 HEAD:api/v2");
  const auto or_whole = [&](const std::optional<git::Subtree>& side, const std::string& revision) {
    return side ? *side : git::Subtree{repository_.commit(git::resolve(repository_, revision)).tree};
  };
  const git::Subtree old_side = or_whole(before, words[0]);
  const git::Subtree new_side = or_whole(after, words[1]);
  if (old_side.is_folder != new_side.is_folder) fail_mixed_sides(words);
  const std::string name = formats::shared_file_name(old_side.path, new_side.path);
  subtree_ = new_side.path.empty() ? old_side.path : new_side.path;
  if (!new_side.is_folder && subtree_.find('/') != std::string::npos) subtree_.erase(subtree_.rfind('/'));
  before_ = git::tree_of(repository_, old_side, name);
  after_ = git::tree_of(repository_, new_side, name);
  return true;
}

void Sides::choose_revisions(bool staged) {
  const std::vector<std::string>& words = arguments_.words;
  if (words.size() > 2) throw Error("diff takes at most two revisions; put paths after '--'");
  std::optional<git::Ends> ends;
  if (words.size() == 2) ends = {git::resolve(repository_, words[0]), git::resolve(repository_, words[1])};
  if (words.size() == 1) ends = git::resolve_ends(repository_, words[0]);
  if (ends && staged) throw Error("--staged compares one revision with the index");
  if (ends) {
    base_ = ends->base;
    head_ = ends->head;
    after_ = repository_.commit(ends->head).tree;
  } else {
    if (repository_.is_bare())
      throw Error("a bare repository has no working tree or index; give two revisions");
    // Before the first commit, everything is new.
    base_ = words.empty() ? git::try_resolve(repository_, "HEAD") : git::resolve(repository_, words[0]);
    after_ = staged ? git::snapshot_index(repository_, formats::may_be_api_file)
                    : git::snapshot_worktree(repository_, formats::may_be_api_file);
  }
  if (base_) before_ = repository_.commit(*base_).tree;
}

Review Sides::compare() {
  if (base_ && head_) return engine_->diff(*base_, *head_);
  Review review = engine_->diff_trees(before_, after_);
  review.base = base_;
  return review;
}

}  // namespace gitapi::cli
