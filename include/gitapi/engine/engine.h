#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/git/commit_walk.h"
#include "gitapi/git/pathspec.h"
#include "gitapi/model/names.h"
#include "gitapi/model/review.h"
#include "gitapi/policy/policy.h"

namespace gitapi::engine {

struct Settings {
  policy::Policy policy;
  git::Pathspec paths;
  unsigned jobs = 0;          // threads; 0 is one for each core
  bool discover_all = false;  // never sample for API folders
  bool fetch = false;         // get the API blobs that a partial clone lacks
  bool plain = false;         // no short cuts: the reference that tests compare with
};

unsigned thread_count(const Settings& settings);
inline bool may_use_helper(const Settings& settings) { return thread_count(settings) > 1 && !settings.plain; }

// One commit of a walk. `text` is the caller's, for output made on a worker thread.
struct Entry {
  Review review;
  std::string text;
};

// A short cut for following a few symbols, which `discover_all` and `plain` turn off: a commit is
// judged only where the files that matter show a change that matters. Both run on any thread.
struct Focus {
  std::function<bool(std::string_view file_name)> file_matters;
  std::function<bool(const Change&)> change_matters;
};

struct Walk {
  git::WalkOptions commits;          // without `first_parent`, a merge gives only what is merge_only
  std::vector<std::string> authors;  // regular expressions, as in `git log --author`
  std::optional<Focus> focus;
  // How many entries `emit` is likely to take, so that the walk does not run far beyond them.
  std::optional<std::size_t> wanted;
  // Runs on any thread, for each commit with findings or diagnostics. False drops the entry.
  std::function<bool(Entry&)> prepare;
  // Runs on the calling thread, in commit order. False ends the walk.
  std::function<bool(Entry&&)> emit;
  // Runs on the calling thread now and then, with the number of commits visited.
  std::function<void(std::size_t)> progress;
};

struct WalkEnd {
  std::vector<ObjectId> cut_off;  // commits where a shallow clone ends; they were not judged
  bool has_api = false;           // whether any visited commit held an API file
  std::size_t visited = 0;
};

// Runs the pipeline. Failures throw Error; an unreadable API file is a diagnostic.
class Engine {
 public:
  Engine(git::Repository& repository, Settings settings);
  ~Engine();

  // `known` are renames whose two ends may look nothing alike.
  Review diff(const ObjectId& base_commit, const ObjectId& head_commit, const Renames& known = {});
  // For the trees of git/snapshot.h. The review's `base` and `head` are left empty.
  Review diff_trees(const ObjectId& before, const ObjectId& after, const Renames& known = {});
  Review show(const ObjectId& commit, std::size_t parent = 1);
  WalkEnd walk(const Walk& walk);

  // Throws where the policy pins a folder that none of the trees has, since a typo would hide an API.
  void require_pinned_folders(const std::vector<ObjectId>& trees);

  // Every symbol and op that a commit has, sorted.
  std::vector<std::string> symbols_at(const ObjectId& commit);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gitapi::engine
