#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gitapi/match/alignment.h"
#include "gitapi/model/api_format.h"
#include "gitapi/model/rare.h"
#include "gitapi/python/compare/compare.h"

// What pairing hands to the rules: the same thing before and after, where either may be absent.
namespace gitapi::python::compare {

// A name in Python. It is listed by its parent, or has a Namespace of its own, or both.
struct Symbol {
  std::string name;
  SharedMember member;
  Held listed_in;
  const PlacedMember* placed = nullptr;
  const Namespace* parent = nullptr;  // that of `listed_in`, or a message inside it
  Held own;

  Member::Kind kind() const {
    if (!own) return member->kind;
    return own->body == Namespace::Body::kModule ? Member::Kind::kModule : Member::Kind::kClass;
  }
  // Null where nothing tells what it holds.
  const Namespace* body() const { return own ? own.space : member->nested.get(); }
  Known known() const { return own ? own->known : member->facts().known; }
  bool in_class() const { return parent != nullptr && parent->body != Namespace::Body::kModule; }
};

// Two known signatures, without their receivers.
struct Calls {
  std::span<const Parameter> before;
  std::span<const Parameter> after;
  match::Alignment alignment;
  bool exact = false;  // both say how each parameter may be passed
  // Of methods. They take account of each other, since most goldens only suggest them.
  Binding binding_before = Binding::kUnknown;
  Binding binding_after = Binding::kUnknown;
  std::vector<std::string> proven;  // the old names of the parameters whose rename the body shows
  bool rewritten = false;  // too many parameters differ to name each; they are then aligned by name alone
};

struct Pair {
  std::optional<Symbol> before;
  std::optional<Symbol> after;
  Rare<std::optional<Calls>> calls;
  Rare<std::vector<std::string>> evidence;  // for a rename; empty for the members of a renamed class
  RareText alias_of;
  Rare<std::vector<std::string>> replacement;
  // With one side absent, what came or went. A name shows in its parent's list and as a Namespace of its own.
  // What is kInherited is no longer listed, and a built-in base still supplies it.
  enum class Extent { kWhole, kContentsAlone, kListingAlone, kInherited } extent = Extent::kWhole;
  RareText still_listed;                    // with kContentsAlone: the name that a parent lists on both sides
  const Namespace* owner_before = nullptr;  // the class that has gained a member
  const Namespace* owner_after = nullptr;   // the class that has lost a member
};

// More differences than this between two signatures are one finding, since each would repeat both.
inline constexpr std::size_t kMostParameterEdits = 100;

// Nothing where either signature is unknown. `renames` are of parameters, and known already.
std::optional<Calls> align_calls(const Symbol& before, const Symbol& after, const Renames& renames = {});

// Aligns again where a body, a decorator or a sibling shows a rename that the names alone do not.
void link_parameters(std::span<Pair> pairs, const ApiSurface& surface, const Hints& hints);

// Nothing where the symbol is no function, or its reader sees no bodies.
std::optional<BodyEvidence> body_of(const Symbol& symbol, PythonApi& api);

// Every symbol that may differ on a surface.
std::vector<Pair> pair_symbols(const ApiSurface& surface, const Hints& hints);

// The same, for two classes that have no public name, and their members.
std::vector<Pair> pair_classes(const Held& before, const Held& after, const ApiSurface& surface,
                               const Hints& hints);

}  // namespace gitapi::python::compare
