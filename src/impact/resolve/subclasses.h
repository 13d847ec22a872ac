#pragma once

#include <map>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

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
  // Some of the user's classes.
  class Kin {
   public:
    void add(const Target& ancestor);
    bool binds(std::string_view name);

   private:
    std::unordered_set<const ScannedClass*> classes_;
    std::map<std::string_view, bool> answers_;
  };
  struct Family {
    Kin all;    // the class, its subclasses and their bases
    Kin added;  // those among them that the class itself does not search
  };

  void add(const Own& heir);

  Resolver& resolver_;
  std::unordered_map<const ScannedClass*, Family> own_;
  std::map<std::string_view, Kin> library_;  // by a class's name, and by each in its lineage
};

}  // namespace gitapi::impact
