#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "gitapi/git/pathspec.h"
#include "gitapi/model/filing.h"
#include "gitapi/policy/policy.h"

namespace gitapi::engine {

struct Settings {
  policy::Policy policy;
  git::Pathspec paths;
  unsigned jobs = 0;        // threads; 0 is one for each core
  bool sample = false;      // a long walk may look for new API folders in only some commits
  bool search_all = false;  // `history` judges every commit
  bool fetch = false;       // get the API blobs that a partial clone lacks
  // Set where the sides are folders that a user named, and no repository's top: what to call a package that
  // is the folder itself.
  std::optional<std::string> folder_name;
  // Models will be asked for, so a comparison reads source as fully as they do, and keeps it for them.
  bool keeps_models = false;
  bool plain = false;  // no short cuts: the reference that tests compare with
};

unsigned thread_count(const Settings& settings);
inline bool may_use_helper(const Settings& settings) { return thread_count(settings) > 1 && !settings.plain; }

// A short cut for following a few symbols, which `search_all` and `plain` turn off: a commit is
// judged only where the files that matter show a change that matters. Both run on any thread.
struct Focus {
  std::function<bool(const Filing& filing, std::string_view file_name)> file_matters;
  std::function<bool(const Change&)> change_matters;
};

}  // namespace gitapi::engine
