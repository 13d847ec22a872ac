#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/levels.h"
#include "gitapi/model/rule_info.h"

namespace gitapi {

// One place that a change reaches.
struct Occurrence {
  std::string symbol;
  std::string from;  // the old name, where the symbol was renamed
  std::string surface;
  Stability stability = Stability::kStable;
  Side side = Side::kAfter;  // which side `file` and `line` point into
  std::string file;
  int line = 1;
  bool merge_only = false;
};

// What changed, apart from where. An empty text does not apply.
struct Edit {
  const RuleInfo* rule = nullptr;
  Severity severity = Severity::kRisky;
  std::string param;
  std::optional<std::string> before;
  std::optional<std::string> after;
  std::string_view impact;  // static text; replaces the rule's where this case differs
  std::string witness;
  // As Python writes them, without the receiver: "(x, y, name=None)". A class has its constructor's.
  std::string signature_before;
  std::string signature_after;
  std::string alias_of;
  std::vector<std::string> replacement;
  std::vector<std::string> evidence;
  std::string op;                       // the op whose story this belongs to
  std::optional<std::string> accepted;  // why the policy lets it through

  std::string_view kind() const { return rule->kind; }
};

// What tells `fold` that changes to different symbols have one cause.
struct Kinship {
  // The class that changed, then its bases. Borrowed from the compared files.
  const std::vector<std::string>* lineage = nullptr;
  bool is_member = false;  // the symbol is a member of that class, not the class
  std::string alias_key;   // equal for two names of one function, constant or class
};

// One edit in one place, before folding.
struct Change {
  Edit edit;
  Occurrence place;
  Kinship kinship;
};

}  // namespace gitapi
