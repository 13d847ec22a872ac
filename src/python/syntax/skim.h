#pragma once

#include <string_view>
#include <vector>

#include "python/syntax/cursor.h"

// Finds the end of a function's body without tokens, and notes the few lines that an outline needs.
namespace gitapi::python::syntax {

struct StoreLine {
  Cursor start;
  bool in_block = false;
};

struct Skimmed {
  bool must_be_parsed = false;  // it holds what a glance cannot judge; nothing else is set then
  Cursor behind;                // the start of the line after its last code
  const char* code_end = nullptr;
  int statements = 0;
  std::string_view last;  // the first line of the last of them
};

// `cursor` is at the start of the line after the header. `stores` gets each line that may set an attribute of
// `receiver`.
Skimmed skim_body(Cursor cursor, int header_indent, std::string_view receiver,
                  std::vector<StoreLine>& stores);

}  // namespace gitapi::python::syntax
