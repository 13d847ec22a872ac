#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gitapi/model/api_format.h"
#include "gitapi/python/api/python_api.h"

// What changed between two Python APIs, whichever reader filled them.
namespace gitapi::python {

struct ApiSide {
  std::shared_ptr<PythonApi> api;
  // The modules and classes that may differ on the other side, or be absent there. Nothing else is visited.
  // An unlisted class among them is judged if it is handed out.
  std::vector<Held> changed;
};

struct ApiSurface {
  std::string name;
  ApiSide before;
  ApiSide after;
  Standing standing = Standing::kLasting;
};

// `material` has the files that the changes lie in. The judgement keeps the APIs alive.
Judgement compare_apis(std::vector<ApiSurface> surfaces, const Hints& hints, KeywordOnly keyword_only);

// The evidence of a rename that the body of the function proves.
inline constexpr std::string_view kSameBody = "same body";

struct Callable {
  PythonApi& api;
  Held owner;
  const PlacedMember& placed;
};

// What changed in how one function is called, public or not. The changes have no kinship.
std::vector<Change> compare_callables(const std::string& symbol, const Callable& before,
                                      const Callable& after);

// For ApiFormat::list: every symbol of these modules and classes.
void list_symbols(PythonApi& api, const std::vector<Held>& spaces, const std::string& surface,
                  KeywordOnly keyword_only, const std::function<void(ListedSymbol&&)>& take);

std::vector<const RuleInfo*> python_kinds();

}  // namespace gitapi::python
