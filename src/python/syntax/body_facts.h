#pragma once

#include <string_view>
#include <vector>

#include "gitapi/python/syntax/tree.h"

// What a Definition tells of a function's body, from its statements.
namespace gitapi::python::syntax {

void add_stores(List<Stmt> body, std::string_view receiver, bool in_block, std::vector<Store>& stores);
int count_statements(List<Stmt> body);
// As in a Definition. `last` is the text of the last of those statements.
bool is_stub(int statements, std::string_view last);

bool has_definition(List<Stmt> body);

}  // namespace gitapi::python::syntax
