#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "gitapi/model/levels.h"
#include "gitapi/model/text.h"
#include "gitapi/python/compare/compare.h"

namespace gitapi::python::compare {

// A lineage calls a class by its implementation. This knows which of those users can name on one surface, and
// reads the API only when asked.
class PublicClasses {
 public:
  explicit PublicClasses(const ApiSurface& surface) : surface_(surface) {}

  // That of its most stable public name. Nothing where it has none.
  std::optional<Stability> stability(Side side, std::string_view implementation);
  bool exports(Side side, std::string_view implementation) {
    return stability(side, implementation).has_value();
  }
  // Under any of its public names.
  const Namespace* find(Side side, std::string_view implementation) const;
  // What the names that stood for a class stand for now, where that is another class.
  const std::set<std::string_view>& successors(std::string_view implementation);

  // Public or not. Null for a class from outside.
  const Namespace* find_any(Side side, std::string_view implementation);
  // Whether the new class is the old one, after a move or a rename.
  bool has_become(std::string_view before, std::string_view after);
  void note_rename(std::string_view before, std::string_view after) { renames_.emplace(before, after); }

  // The same questions, for a class that is known without its module, as an enum is.
  bool exports_short_name(Side side, std::string_view name);
  bool has_successor_called(std::string_view name, std::string_view successor);

 private:
  struct Successors {
    std::map<std::string_view, std::set<std::string_view>> classes;
    std::set<std::pair<std::string_view, std::string_view>> short_names;
  };
  PythonApi& api(Side side) const;
  Successors& all_successors();

  const ApiSurface& surface_;
  std::unordered_map<std::string, std::optional<Stability>, TextHash, std::equal_to<>> stabilities_[2];
  std::optional<std::unordered_set<std::string_view>> short_names_[2];
  std::optional<Successors> successors_;
  std::set<std::pair<std::string_view, std::string_view>> renames_;
  std::unordered_map<std::string, const Namespace*, TextHash, std::equal_to<>> found_[2];
};

}  // namespace gitapi::python::compare
