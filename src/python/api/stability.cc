#include "gitapi/python/api/stability.h"

#include "gitapi/kinds/changes.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/python_api.h"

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
  const bool contrib = symbol.ends_with(".contrib") || symbol.find(".contrib.") != std::string_view::npos;
  return contrib || says_experimental(symbol) || says_experimental(param) ? Stability::kExperimental
                                                                          : Stability::kStable;
}

Stability stability_in(PythonApi& api, std::string_view symbol, std::string_view param) {
  const Stability by_name = stability_of_symbol(symbol, param);
  if (by_name != Stability::kInternal) return by_name;
  for (std::string_view home = symbol; home.find("._") != std::string_view::npos; home = parent_of(home)) {
    const Held module = api.find_public(home);
    // A reader that cannot tell what is public lists whatever it finds.
    if (module && module->body == Namespace::Body::kModule && module->known.reach)
      return stability_of_symbol(replaced(home, "._", ".p").append(symbol.substr(home.size())), param);
  }
  return by_name;
}

}  // namespace gitapi::python
