#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "python/names/outline/scope.h"

// What the body of a function adds to an outline.
namespace gitapi::python::names {

struct BodyReading {
  const BodyFacts* facts = nullptr;       // the piece owns them
  std::uint64_t digest = 0;               // of all that may be read of the body
  std::vector<std::string_view> globals;  // the names of the module that it may bind, kAnyName among them
  bool changes_all = false;               // it adds to __all__
};

// As std::string_view::find, which stops at each first letter, and is several times slower.
std::size_t find_text(std::string_view text, std::string_view part);

// It parses a skipped body only where its text has a word that may matter.
BodyReading read_body(const syntax::Definition& function, Piece& piece);

// Whether the statement itself binds names that it computes, as `globals()[name] = value` does. In a
// function, only what goes through globals() counts.
bool binds_any_name(const Stmt& stmt, bool in_function);

}  // namespace gitapi::python::names
