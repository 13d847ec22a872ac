#pragma once

#include <string>
#include <string_view>

#include "gitapi/python/syntax/tree.h"

namespace gitapi::python::syntax {

// What a kString or kBytes stands for, with escapes read and neighbouring literals joined. Of a kFormatted it
// gives the text with its fields as written.
std::string string_value(const Expr& literal);

// As Python's repr() writes a string.
std::string string_literal(std::string_view value, bool bytes = false);

// "a.b.c" for a name with attributes, and otherwise empty.
std::string dotted_name(const Expr& expr);

// On one line, and the same whatever the spacing, comments, quotes and spare parentheses were.
std::string spell(const Expr& expr);

}  // namespace gitapi::python::syntax
