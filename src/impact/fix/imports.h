#pragma once

#include <map>
#include <string>

#include "impact/fix/plan.h"

namespace gitapi::impact {

// The new dotted name of some of a statement's names. That of a `*` is its module's.
using NewHomes = std::map<const syntax::Alias*, std::string>;

// Points an import at new names. It keeps the names that it binds, which other code may rely on.
void fix_import(Plan& plan, const Stmt& import, const NewHomes& homes);

// "name", or "name as bound" where those differ.
std::string imported_as(std::string_view name, std::string_view bound);

}  // namespace gitapi::impact
