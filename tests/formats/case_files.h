// Reads each cases/*.txt under tests/. A case opens with "= its name". A line that starts with "-" is a file
// before, with "+" a file after, and with "." a file on both sides:
//
//   [FOLDER/]module PATH: MEMBER; MEMBER          f(x, y=1), or NAME: TYPE; FOLDER defaults to v1
//   [FOLDER/]class PATH < CLASS, BASE: MEMBERS
//   [FOLDER/]message PATH: the descriptor's text
//   FOLDER/op NAME: the api_def's fields
//   registry NAME: the op's fields
//   file PATH: one line of its text
//   lines PATH: LINE | LINE
//   source PATH: one line of Python, with its indentation
//
// Each line that starts with ">" is a finding or a diagnostic. They must match exactly, in order.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "support/compare.h"

namespace gitapi::test {

struct Case {
  std::string name;
  Files before;
  Files after;
  std::vector<std::string> expected;
};

std::vector<Case> all_cases();

inline void PrintTo(const Case& one, std::ostream* out) { *out << one.name; }

}  // namespace gitapi::test
