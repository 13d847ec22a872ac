#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/command.h"
#include "cli/flags/engine_flags.h"

namespace gitapi::cli {

// --staged and --no-index.
struct SideFlags {
  bool staged = false;
  bool no_index = false;
  // Set by a command: with --no-index, the source of other top packages is not read.
  std::optional<std::vector<std::string>> only_packages;
  bool keeps_models = false;  // as in engine::Settings

  void declare(Flags& flags);
};

// The two trees that the arguments of `diff` name, and an engine that reads them.
class Sides {
 public:
  Sides(const SideFlags& flags, const EngineFlags& engine_flags, const Arguments& typed);
  Sides(const Sides&) = delete;
  Sides& operator=(const Sides&) = delete;

  Review compare();

  engine::Engine& engine() { return *engine_; }
  const ObjectId& before() const { return before_; }
  const ObjectId& after() const { return after_; }
  const Arguments& arguments() const { return arguments_; }
  const git::Repository* repository() const { return is_outside_ ? nullptr : &repository_; }

 private:
  void choose_files(const SideFlags& flags);
  bool choose_subtrees(bool staged);
  void choose_revisions(bool staged);

  bool is_outside_;
  git::Repository repository_;
  Arguments arguments_;
  std::optional<ObjectId> base_;  // where a side is a commit
  std::optional<ObjectId> head_;
  ObjectId before_;
  ObjectId after_;
  std::string subtree_;  // the new side's path
  std::unique_ptr<engine::Engine> engine_;
};

// The tree of a folder, or one that holds a file under `name`. Throws Error where the path cannot be read.
ObjectId snapshot_path(git::Repository& repository, const std::string& path, const std::string& name,
                       const std::optional<std::vector<std::string>>& only_packages = {});

// What a folder is called, however its path is written.
std::string folder_name_of(const std::string& path);

// In a subtree, `paths` start at its top. The policy's folders start at the repository's, and do not apply.
engine::Settings for_subtree(engine::Settings settings, const std::string& folder,
                             const std::vector<std::string>& paths);

}  // namespace gitapi::cli
