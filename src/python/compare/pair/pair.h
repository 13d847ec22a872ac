#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/python/golden_folder.h"
#include "gitapi/match/alignment.h"
#include "gitapi/model/api_format.h"

// What pairing hands to the rules: the same thing before and after, where either may be absent.
namespace gitapi::formats::python {

// A name in Python. It is listed by its parent, or has a golden of its own, or both.
struct Symbol {
  std::string name;
  std::shared_ptr<const Member> member;
  LoadedGolden listed_in;
  int listed_at = 1;
  const Golden* parent = nullptr;
  const Golden* own = nullptr;
  LoadedGolden own_file;

  Member::Kind kind() const {
    if (own == nullptr) return member->kind;
    return own->body == Golden::Body::kModule ? Member::Kind::kModule : Member::Kind::kClass;
  }
  // Null where no golden tells what it holds.
  const Golden* body() const { return own != nullptr ? own : member->nested.get(); }
  bool is_recorded() const { return own != nullptr ? own->recorded : member->facts().recorded; }
  bool in_class() const { return parent != nullptr && parent->body != Golden::Body::kModule; }
};

// Two known signatures, without their receivers.
struct Calls {
  std::span<const Parameter> before;
  std::span<const Parameter> after;
  match::Alignment alignment;
  bool exact = false;  // both are recorded, so they say how each parameter may be passed
  // Of methods. They take account of each other, since most goldens only suggest them.
  Binding binding_before = Binding::kUnknown;
  Binding binding_after = Binding::kUnknown;
  bool rewritten = false;  // too many parameters differ to name each; they are then aligned by name alone
};

struct Pair {
  std::optional<Symbol> before;
  std::optional<Symbol> after;
  std::optional<Calls> calls;
  std::vector<std::string> evidence;  // for a rename; empty for the members of a renamed class
  std::string alias_of;
  std::vector<std::string> replacement;
  // With one side absent, what came or went. A name shows in its parent's list and as a golden of its own.
  // What is kInherited is no longer listed, and a built-in base still supplies it.
  enum class Extent { kWhole, kGoldenAlone, kListingAlone, kInherited } extent = Extent::kWhole;
  std::string still_listed;              // with kGoldenAlone: the name that a parent lists on both sides
  const Golden* owner_before = nullptr;  // the class that has gained a member
  const Golden* owner_after = nullptr;   // the class that has lost a member
};

// More differences than this between two signatures are one finding, since each would repeat both.
inline constexpr std::size_t kMostParameterEdits = 100;

// Nothing where either signature is unknown.
std::optional<Calls> align_calls(const Symbol& before, const Symbol& after);

// Every symbol that may differ on a surface.
std::vector<Pair> pair_symbols(const GoldenSurface& surface, const Hints& hints);

}  // namespace gitapi::formats::python
