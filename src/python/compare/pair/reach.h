#pragma once

#include <optional>
#include <string>
#include <vector>

#include "python/compare/pair/pair.h"

// Most readers also list what can be reached without being public. Such a name is not removed.
namespace gitapi::python::compare {

// What a dotted name leads to, through unlisted names and through aliases of modules and classes.
std::optional<Symbol> reach(PythonApi& api, const std::string& name);

// Whether a class that no longer lists a member still has it from outside the package.
bool is_still_inherited(const Member& member, const Namespace& owner);

class ReachPairer {
 public:
  ReachPairer(const ApiSurface& surface, std::vector<Pair>& pairs) : surface_(surface), pairs_(pairs) {}

  // Pairs a symbol that the new side does not promise with what `name` still leads to. False if it is gone.
  bool pair_if_reachable(const Symbol& before, const std::string& name);

  // Pairs the two, and their constructors and members, wherever those are known.
  void pair(const Symbol& before, Symbol after);

  // A submodule is public by its name, even where its package does not list it.
  void pair_submodules(const Symbol& before, const Symbol& after);

 private:
  void add(const Symbol& before, const Symbol& after);
  void pair_members(const Symbol& before, const Symbol& after);

  const ApiSurface& surface_;
  std::vector<Pair>& pairs_;
  int depth_ = 0;
};

}  // namespace gitapi::python::compare
