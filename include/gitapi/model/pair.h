#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gitapi/model/surface.h"

// What `match` hands to `rules`: the same thing before and after, where either may be absent.
namespace gitapi {

// Which item of an old list became which item of a new one.
struct Alignment {
  static constexpr int kGone = -1;
  std::vector<int> successor;    // by old position
  std::vector<int> predecessor;  // by new position
  std::vector<bool> moved;       // by old position: it left its place among the others
};

// A name in Python. It is listed by its parent, or has a golden of its own, or both.
struct Symbol {
  std::string name;
  const Member* member = nullptr;
  LoadedFile listed_in;
  int listed_at = 1;
  const Golden* parent = nullptr;
  const Golden* own = nullptr;
  LoadedFile own_file;

  Member::Kind kind() const {
    if (own == nullptr) return member->kind;
    return own->body == Golden::Body::kModule ? Member::Kind::kModule : Member::Kind::kClass;
  }
  bool in_class() const { return parent != nullptr && parent->body != Golden::Body::kModule; }
};

// Two known signatures, without their receivers.
struct Calls {
  std::span<const Parameter> before;
  std::span<const Parameter> after;
  Alignment alignment;
};

struct Pair {
  std::optional<Symbol> before;
  std::optional<Symbol> after;
  std::optional<Calls> calls;
  std::vector<std::string> evidence;  // for a rename; empty for the members of a renamed class
  std::string alias_of;
  std::vector<std::string> replacement;
  // With one side absent: the golden came or went, under a name that its parent lists on both sides.
  std::string still_listed;
  // With one side absent: the listing came or went, and the golden is on both sides.
  bool keeps_golden = false;
  // Where one side is a class that is judged as a function: what its `member` points to.
  std::shared_ptr<const Member> constructor;
};

// An op on one surface. It has `def`, after layering, or `signature`.
struct OpState {
  std::string name;
  std::string file;
  int line = 1;
  std::optional<ApiDef> def;
  const OpDef* signature = nullptr;
  bool hidden_in_base = false;
};

struct OpPair {
  std::string surface;
  std::optional<OpState> before;
  std::optional<OpState> after;
  std::vector<std::string> evidence;
  std::vector<std::string> replacement;
  bool surface_is_new = false;
  bool is_python = false;
  bool decides_existence = true;  // false for ops.pbtxt beside api_defs, which also hold the docs
  Alignment inputs;               // of the signatures
  Alignment outputs;
  Alignment attrs;
};

}  // namespace gitapi
