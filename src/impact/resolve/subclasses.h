#pragma once

#include <map>
#include <set>
#include <string_view>

#include "impact/resolve/resolver.h"

namespace gitapi::impact {

// What the user's subclasses bind. An instance of a class may be of any of them, so a use that seems to reach
// the library may reach their code instead.
class Subclasses {
 public:
  Subclasses(const Project& project, Resolver& resolver);

  // Whether the user's code may answer the lookup, under its name or under `new_name`.
  bool may_answer(const Lookup& lookup, std::string_view new_name);

 private:
  using Names = std::set<std::string_view>;
  struct Family {
    Names all;    // of the class, its subclasses and their bases
    Names added;  // of those among them that the class itself does not search
  };

  void add(const Own& heir);

  Resolver& resolver_;
  std::map<const ScannedClass*, Family> own_;
  std::map<std::string_view, Names> library_;  // by a class's name, and by each in its lineage
};

}  // namespace gitapi::impact
