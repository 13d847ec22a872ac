#pragma once

#include <string>
#include <vector>

#include "gitapi/engine/context.h"
#include "gitapi/engine/engine.h"
#include "gitapi/model/name_search.h"

// What one side has, as Engine gives it.
namespace gitapi::engine {

Listing list_api(Context& context, const tree::Scanned& scanned, const NameSearch::Wanted& wanted = {});
std::vector<SurfaceName> name_surfaces(Context& context, const tree::Scanned& scanned);
std::vector<SurfaceModel> model_surfaces(Context& context, const tree::Scanned& scanned);
std::vector<std::string> name_symbols(Context& context, const tree::Scanned& scanned,
                                      const NameSearch::Wanted& wanted);

}  // namespace gitapi::engine
