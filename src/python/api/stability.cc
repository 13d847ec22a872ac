#include "gitapi/python/api/stability.h"

#include "gitapi/kinds/changes.h"
#include "gitapi/model/text.h"

namespace gitapi::python {

bool is_raw_op(std::string_view symbol) { return last_part(parent_of(symbol)) == "raw_ops"; }

Stability stability_of_symbol(std::string_view symbol, std::string_view param) {
  for (auto at = symbol.find("._"); at != std::string_view::npos; at = symbol.find("._", at + 1)) {
    // __init__ and __version__ are public; a module such as __internal__ or __operators__ is not.
    const std::string_view rest = symbol.substr(at + 1);
    const bool special =
        rest.starts_with("__") && rest.ends_with("__") && rest.find('.') == std::string_view::npos;
    if (!special || rest == "__internal__" || rest == "__operators__") return Stability::kInternal;
  }
  // A test that a library ships for others to run is found by its name, and never called.
  const std::string_view owner = parent_of(symbol);
  if (last_part(symbol).starts_with("test_") && (owner.ends_with("Test") || owner.ends_with("Tests")))
    return Stability::kInternal;
  const bool contrib = symbol.ends_with(".contrib") || symbol.find(".contrib.") != std::string_view::npos;
  return contrib || says_experimental(symbol) || says_experimental(param) ? Stability::kExperimental
                                                                          : Stability::kStable;
}

}  // namespace gitapi::python
