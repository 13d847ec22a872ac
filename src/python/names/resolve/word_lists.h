#pragma once

#include <set>
#include <string>

#include "python/names/resolve/resolver.h"

// Collections of strings that the source spells out, such as __all__.
namespace gitapi::python::names {

struct WordList {
  bool is_present = false;
  bool is_exact = true;  // otherwise it is computed, and `words` are only those that are plain to see
  std::set<std::string, std::less<>> words;
  bool operator==(const WordList&) const = default;
};

// Of a dict, the keys.
WordList words_of(Resolver& resolver, const Site& site, const Expr& expr);
// After every statement that changes it. Branches are joined.
WordList words_of(Resolver& resolver, const Value& variable);

// The module's __all__, or its stub's where its own is computed.
const WordList& all_of(Slot& top);

}  // namespace gitapi::python::names
