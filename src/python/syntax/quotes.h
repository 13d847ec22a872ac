#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "python/syntax/cursor.h"

// Where a string literal ends, and where its fields lie.
namespace gitapi::python::syntax {

struct Prefix {
  bool raw = false;
  bool bytes = false;
  bool formatted = false;
};

// Nothing where the letters are a name that only stands before a quote, as in if"a".
std::optional<Prefix> string_prefix(std::string_view letters);

// A whole literal's prefix, and a cursor at its opening quote.
std::pair<Prefix, Cursor> open_literal(std::string_view literal, int line);

// Moves from the opening quote to behind the closing one. `fields` gets the code of each field, in order.
void skip_string(Cursor& cursor, Prefix prefix, std::vector<Cursor>* fields = nullptr);

// The same for a scan that did not stop at the prefix. The text starts at `first`.
void skip_string_and_find_prefix(Cursor& cursor, const char* first);

}  // namespace gitapi::python::syntax
