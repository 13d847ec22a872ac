#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "gitapi/model/text.h"
#include "impact/uses/terms.h"

// What is kept of a file once its syntax tree is gone.
namespace gitapi::impact {

using NameSet = std::unordered_set<std::string, TextHash, std::equal_to<>>;

// What a walk is told of the library and of the project.
struct Vocabulary {
  NameSet roots;    // the library's top-level modules
  NameSet changed;  // members that one of its classes lost or calls differently, which matter on any value
  NameSet own;      // the project's top-level modules
};

// What the code does with a value.
enum class Role : std::uint8_t {
  kRead,
  kPassed,
  kCalled,
  kBase,
  kSubscripted,
  kStored,
  kImported,
  kDynamic,   // getattr asks it for a computed name
  kOverride,  // a method is defined over it
  kOperator,  // Python calls it for `with`, `[]`, `for` or an operator
  kNamed,     // a string names it, as for mock.patch
  kCaught,
};

// In which ways the code expects that a use may not work.
struct Guard {
  bool name : 1 = false;       // it tests for the name or the version, or handles the error
  bool signature : 1 = false;  // the same for the call
  bool typing : 1 = false;     // only a type checker reads it
};

struct ScannedUse {
  Value value = kNothing;
  Value arguments = kNothing;  // of a call, what an override takes, or all that a `try` catches
  int line = 1;                // of the program
  std::uint32_t tried = 0;     // of a caught class: the first use in its `try`
  std::uint16_t written = 0;   // how many of its last attributes it spells out
  Role role = Role::kRead;
  Guard guard;
  bool is_own_spelling = false;  // its first name is one that `import *` may bring, and no alias of one
};

using Bindings = std::map<std::string_view, Value>;

struct ScannedClass {
  std::vector<Value> bases;  // an instance of each
  Bindings members;
  Bindings fields;  // assigned through an instance
};

struct ScannedFunction {
  Value result = kNothing;
  bool is_property = false;
  bool is_wrapped = false;  // a decorator may change its result
};

struct Scan {
  Terms terms;
  std::vector<ScannedUse> uses;
  std::vector<ScannedClass> classes;
  std::vector<ScannedFunction> functions;
  Bindings exports;
  std::vector<Value> stars;      // the modules that `import *` takes from
  std::set<std::string> loaded;  // the library's dotted names that it imports
};

}  // namespace gitapi::impact
