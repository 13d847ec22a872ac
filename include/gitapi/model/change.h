#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/levels.h"
#include "gitapi/model/rare.h"
#include "gitapi/model/rule_info.h"
#include "gitapi/model/signature.h"

namespace gitapi {

struct Edit;
struct Finding;

// One place that a change reaches.
struct Occurrence {
  std::string symbol;
  std::string from;  // the old name, where the symbol was renamed
  std::string surface;
  Stability stability = Stability::kStable;
  Side side = Side::kAfter;  // which side `file` and `line` point into
  std::string file;
  int line = 1;
  int source_line = 0;  // in `source_file`
  bool merge_only = false;
  bool unshipped = false;  // experimental only until a release has it
  bool inherited = false;  // its class is that of the finding's own symbol, or a subclass of it
  bool generated = false;  // the symbol is generated from that of its story
  RareText shown;          // its declaration in the user's language, where the symbol does not tell it
  RareText module;         // its package or namespace, where capitals do not tell it from a class
  RareText called;         // its name in its language, where the symbol is a compiled one
  RareText source_file;    // its declaration on that side, where the source was read
  std::shared_ptr<const Edit> edit;  // after folding, where its signatures differ from the finding's
};

// Whom a change to a compiled library breaks.
struct Affects {
  bool binaries = false;
  bool source = false;
  bool subclasses = false;

  bool any() const { return binaries || source || subclasses; }
  std::vector<std::string> names() const;
  Affects operator|(const Affects& other) const {
    return {binaries || other.binaries, source || other.source, subclasses || other.subclasses};
  }
  bool operator==(const Affects&) const = default;
};

// One part of the documentation, before and after.
struct Prose {
  std::string part;
  std::string before;
  std::string after;
};

// What changed, apart from where. An empty text does not apply.
struct Edit {
  const RuleInfo* rule = nullptr;
  Severity severity = Severity::kRisky;
  Affects affects;
  std::string param;
  Rare<std::optional<std::string>> before;
  Rare<std::optional<std::string>> after;
  RareText overload;  // tells apart the callables that share a symbol
  // Static texts, which replace the rule's where this case differs.
  std::string_view wording;  // of the headline
  std::string_view impact;
  std::string_view advice;
  Rare<std::optional<Call>> witness;
  SpelledSignature signature_before;  // a class has its constructor's
  SpelledSignature signature_after;
  RareText alias_of;
  Rare<std::vector<std::string>> replacement;
  Rare<std::vector<std::string>> evidence;
  Rare<std::vector<Prose>> prose;
  Rare<std::vector<std::string>> targets;  // the platforms that it reaches, where one surface serves several
  RareText deprecation;                    // what the old side said to use instead
  RareText story;                          // the symbol with whose changes this one is told
  Rare<std::optional<std::string>> accepted;  // why the policy lets it through

  std::string_view kind() const { return rule->kind; }
  std::string_view headline_pattern() const { return wording.empty() ? rule->headline : wording; }
  // The one that a headline shows.
  const SpelledSignature& signature() const {
    return signature_after.empty() ? signature_before : signature_after;
  }
};

// One finding that follows from another, both by their positions.
struct Consequence {
  std::size_t part = 0;
  std::size_t cause = 0;
};

// What tells `fold` that changes to different symbols have one cause. The pointers are borrowed from the
// format's Judgement.
struct Kinship {
  const std::vector<std::string>* lineage = nullptr;  // the class that changed, then its bases
  // Whether a base is the library's own, and has no record that could show a change to it.
  const std::function<bool(std::string_view)>* is_private_base = nullptr;
  std::string alias_key;  // equal for two names of one function, constant or class
  // Where the format knows the cause itself. Equal edits with one `cause` are one finding, and findings
  // with one `group` are parts of one. What is `derived` names neither while another can.
  RareText cause;
  RareText group;
  bool is_member = false;  // the symbol is a member of the class in `lineage`, not that class
  bool derived = false;
  bool adopted = false;  // it repeats what an earlier format found, whose name and fingerprint stay
  // Where the change also shows in another format's symbols. It is called once, with all findings, and may
  // give them a story.
  std::vector<Consequence> (*relate)(std::span<Finding>, std::span<const Kinship>) = nullptr;
};

// One edit in one place, before folding.
struct Change {
  Edit edit;
  Occurrence place;
  Kinship kinship;
};

}  // namespace gitapi
