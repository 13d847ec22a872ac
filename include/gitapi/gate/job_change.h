#pragma once

#include <optional>
#include <string>

namespace gitapi {

// The change that a CI job or a hook was started for. An empty text is one that it did not give.
struct JobChange {
  enum class Hook { kNone, kCommit, kRange };  // kRange: it is about commits, whatever is staged

  std::string runner;  // such as "this push job"; empty where a person ran the command
  Hook hook = Hook::kNone;
  std::string base_commit;  // may be older than the tip of `base_branch`
  std::string base_branch;
  std::string head_commit;
  std::string head_ref;     // where the forge keeps a head whose commit the event does not name
  std::string trial_merge;  // the service's own merge of head into base
  std::string tag;          // the one that the job was started for
  bool under_pre_commit = false;
  std::string previous_push;  // where the pushed branch was
  // The commit that the job starts on, where that is the target's and no part of the change.
  std::string foreign_checkout;
  // Set where the clone may be of a fork, whose branches prove nothing. It is the owner and name that
  // the target's own address ends in, or empty where the clone is surely the fork's.
  std::optional<std::string> upstream;
};

}  // namespace gitapi
