#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "formats/typed/api.h"

namespace gitapi::formats::typed {

struct ModulePair {
  Module before;  // empty where that side lacks it
  Module after;
  std::set<std::string_view> unreadable[2];  // the lines that were left out, by Side
  // Its files went, and `after` has what they listed less what its code has lost.
  bool is_inferred = false;
  bool is_untracked = false;  // and no other files took their place
  // The APIs of all modules on a side that have this type.
  std::function<std::vector<const Api*>(Side side, std::string_view key)> having;
  mutable std::map<const Api*, bool> parallels;  // the answers of runs_beside
};

// One target before and after. A side is null where the target came or went.
struct TargetPair {
  const ModulePair* module = nullptr;
  const Api* before = nullptr;
  const Api* after = nullptr;
  std::vector<const Api*> had;    // what one of these lists is no addition here
  std::vector<const Api*> keeps;  // what one of these lists is no removal here
  bool is_dropped = false;        // the module goes on, and this target's users have lost something
  bool is_stale = false;          // its file was left behind when named targets replaced it
};

std::vector<TargetPair> pair_targets(const Language& language, const ModulePair& module);

// Whether it has most of the other's members. Unrelated modules often give one name to their classes of
// extension methods.
bool carries_on(const Type& whole, const Type& part);

// Whether another module ends up with a type that this one keeps. It is then a copy or another version, which
// nobody uses together with this one, so nothing has moved there.
bool runs_beside(const ModulePair& module, const Api& other);

// The type, or its member with that key, in the first of the APIs that lists it.
const Type* find_in(const std::vector<const Api*>& apis, std::string_view key);
bool lists(const std::vector<const Api*>& apis, const Type& type, const Member& member);

}  // namespace gitapi::formats::typed
