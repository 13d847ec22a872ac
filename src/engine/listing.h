#pragma once

#include <string>
#include <vector>

#include "gitapi/engine/engine.h"
#include "gitapi/tree/file_store.h"
#include "gitapi/tree/layout.h"

// What one side has, as Engine gives it.
namespace gitapi::engine {

Listing list_api(tree::FileStore& store, const Settings& settings, const tree::Scanned& scanned);
std::vector<SurfaceName> name_surfaces(tree::FileStore& store, const Settings& settings,
                                       const tree::Scanned& scanned);
std::vector<std::string> name_symbols(tree::FileStore& store, const Settings& settings,
                                      const tree::Scanned& scanned);

}  // namespace gitapi::engine
