#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

// A rewrite as the judge decides on it, before any text is looked at.
namespace gitapi::impact {

// A part of an expression is given by its depth: the number of attributes that follow it.
struct NamedPart {
  std::size_t depth = 0;
  std::string name;
  bool operator==(const NamedPart&) const = default;
};

// A function, class, value or module that has a new dotted name.
struct Move {
  NamedPart part;
  std::string module;             // that holds it, or that it is
  std::vector<NamedPart> routes;  // the new names of the parts before it, longest first
  std::string starred_from;       // the module whose `import *` brought its old name, if one did
  bool needs_import = true;       // whether a submodule is an attribute only once it is imported
  bool operator==(const Move&) const = default;
};

struct Fix {
  std::optional<Move> move;
  std::vector<NamedPart> members;
  std::map<std::string, std::string> keywords;  // old to new
  std::vector<std::string> positions;           // names for the last positional arguments
  bool operator==(const Fix&) const = default;
};

// One of a file's uses, or the part of it at some depth.
struct UsePart {
  std::size_t use = 0;
  std::size_t depth = 0;
  auto operator<=>(const UsePart&) const = default;  // NOLINT(modernize-use-nullptr): it has no pointer
};

using Fixes = std::map<UsePart, Fix>;

}  // namespace gitapi::impact
