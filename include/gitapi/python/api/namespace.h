#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/python/api/member.h"

namespace gitapi::python {

struct PlacedMember {
  SharedMember member;
  int line = 1;  // for its reader's PythonApi::locate alone, which need not use it
};

// What few modules and classes have.
struct Traits {
  enum class Sort { kPlain, kProtocol, kTypedDict, kNamedTuple };
  Sort sort = Sort::kPlain;
  bool final = false;
  bool slots = false;       // its instances have no __dict__
  bool typed = false;       // of a top package: it has py.typed
  bool open = false;        // any name may exist: a __getattr__ computes them, or globals(), or a foreign `*`
  bool open_hook = false;   // of a module: its own __getattr__ computes them, so no import can list them all
  bool open_state = false;  // any instance attribute may exist, as after setattr(self, name, value)
  bool unknown_base = false;     // a base that cannot be seen may supply members
  bool generic_in_stub = false;  // only there, so it could never be subscripted at run time
  std::vector<TypeParameter> type_parameters;
  std::vector<SharedType> generic_bases;    // those with arguments, in terms of its own parameters
  std::vector<std::string> indirect_bases;  // those that it has only through another library's class
  std::vector<std::string> fields;          // of a named tuple, in order
  std::vector<std::string> patterns;  // globs for names that a __getattr__ computes, where it is not `open`
  std::vector<std::string> missing;   // what __all__ names, and the module certainly lacks

  bool operator==(const Traits& other) const;
};

// A module, a class or a proto message under one of its names. A class lists what it inherits from inside
// the package. docs/recorded-format.md has the conventions that every reader of a package follows.
struct Namespace {
  enum class Body { kModule, kClass, kMessage };
  std::string path;
  Body body = Body::kModule;
  Known known;
  bool unlisted = false;                       // this name of it is not public
  int line = 1;                                // as in PlacedMember
  std::vector<std::string> lineage;            // where the class is defined, then its bases in their order
  std::vector<PlacedMember> members;           // the public ones, sorted by name
  std::vector<PlacedMember> unlisted_members;  // the others, private ones included if its reader sees them
  Boxed<Traits> more;
  bool class_style = false;  // a message recorded as its generated Python class
  bool deprecated = false;   // of a message
  std::string unknown;       // what a file says of it, and no rule knows

  const Traits& traits() const;
  const PlacedMember* find(std::string_view name) const;
  const PlacedMember* find_reachable(std::string_view name) const;
  // __init__, unless only __new__ shows how the class is called.
  const PlacedMember* constructor() const;
  std::string_view implementation() const { return lineage.empty() ? std::string_view() : lineage.front(); }
};

bool any_matches(const std::vector<std::string>& globs, const std::string& name);

// Whether it may have a name that it does not list.
bool may_compute(const Namespace& space, std::string_view name);

void sort_members(Namespace& space);

// Takes the unlisted members out of `members`, which must be sorted.
void set_unlisted_apart(Namespace& space);

// A Namespace as a PythonApi hands it out. It lasts as long as that does.
struct Held {
  const Namespace* space = nullptr;
  std::string_view key;  // for its reader's PythonApi::locate alone

  explicit operator bool() const { return space != nullptr; }
  const Namespace& operator*() const { return *space; }
  const Namespace* operator->() const { return space; }
};

}  // namespace gitapi::python
