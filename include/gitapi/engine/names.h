#pragma once

#include <set>
#include <string>
#include <vector>

#include "gitapi/engine/engine.h"
#include "gitapi/model/name_search.h"

// For those who need only the symbols, their subjects, their files and their surfaces. These spare reading
// the source beside API files, which tells none of that.
namespace gitapi::engine {

// As Engine::list. With `wanted`, it may leave out other symbols, though not all of a surface.
Listing list_names(Engine& engine, const ObjectId& tree, const NameSearch::Wanted& wanted = {});

// As Engine::symbols_at, and likewise.
std::vector<std::string> some_symbols_at(Engine& engine, const ObjectId& commit,
                                         const NameSearch::Wanted& wanted);

// Wants whatever may hold one of these symbols.
NameSearch::Wanted owners_of(std::set<std::string, std::less<>> symbols);

}  // namespace gitapi::engine
