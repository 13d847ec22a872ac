#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "formats/python/golden_folder.h"
#include "gitapi/model/levels.h"

namespace gitapi::formats::python {

// Goldens call a class by its implementation. This knows which of those users can name on one surface, and
// reads the folder only when asked.
class PublicClasses {
 public:
  explicit PublicClasses(const GoldenSurface& surface) : surface_(surface) {}

  // That of its most stable public name. Nothing where it has none.
  std::optional<Stability> stability(Side side, std::string_view implementation);
  bool exports(Side side, std::string_view implementation) {
    return stability(side, implementation).has_value();
  }
  // Under any of its public names.
  const Golden* golden(Side side, std::string_view implementation);
  // What the names that stood for a class stand for now, where that is another class.
  const std::set<std::string_view>& successors(std::string_view implementation);

  // The same questions, for a class that is known without its module, as an enum is.
  bool exports_short_name(Side side, std::string_view name);
  bool has_successor_called(std::string_view name, std::string_view successor);

 private:
  struct Exports {
    std::unordered_map<std::string_view, Stability> classes;
    std::unordered_map<std::string_view, const Golden*> goldens;
    std::unordered_set<std::string_view> short_names;
  };
  struct Successors {
    std::map<std::string_view, std::set<std::string_view>> classes;
    std::set<std::pair<std::string_view, std::string_view>> short_names;
  };
  const Exports& exports_of(Side side);
  Successors& all_successors();

  const GoldenSurface& surface_;
  std::optional<Exports> exports_[2];
  std::optional<Successors> successors_;
};

}  // namespace gitapi::formats::python
