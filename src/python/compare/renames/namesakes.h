#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "gitapi/model/text.h"
#include "python/compare/pair/pair.h"

namespace gitapi::python::compare {

// Which object a name stands for; empty where that is not known.
std::string_view identity_of(const Symbol& symbol);

// Finds the other names that symbols have on the new side. A class is known by its implementation, and a
// member by its origin. Where that is not known, a function goes by its name and signature.
class Namesakes {
 public:
  // Reads only as much of the API as the two lists call for.
  Namesakes(const ApiSurface& surface, const std::vector<const Symbol*>& gone,
            const std::vector<const Symbol*>& came);

  // For one that went: the few plainest names that it still has.
  std::vector<std::string> survivors_of(const Symbol& symbol) const;
  // For one that came: the plainest name that it had already, if any.
  std::string older_name_of(const Symbol& symbol) const;

 private:
  struct Listing {
    const Namespace* module;
    const Member* member;
  };
  struct Names {
    std::vector<std::string> all;  // the plainest first
    std::string oldest;            // the first that is not new
  };
  void add_identity(std::string_view identity, bool is_origin);
  void index_members();
  bool was_alike(const Symbol& symbol, const Listing& listing) const;
  std::vector<std::string> of_member(const Symbol& symbol, bool went) const;

  const ApiSurface& surface_;
  std::unordered_set<std::string_view> new_names_;
  std::unordered_map<std::string_view, Names> identities_;
  std::unordered_map<std::string, std::vector<Listing>, TextHash, std::equal_to<>> members_;
};

}  // namespace gitapi::python::compare
