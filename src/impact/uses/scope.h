#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "impact/uses/nodes.h"
#include "impact/uses/terms.h"

// Python's scopes, and what each name in one stands for as the statements go by.
namespace gitapi::impact {

struct Scope;

struct Variable {
  std::string_view name;
  Value first = kNothing;  // the first value that it was given
  bool is_varied = false;  // it was given another too
  bool is_deleted = false;
  bool is_hidden = false;     // a class deleted it, so an outer one shows again
  Scope* declared = nullptr;  // by `global` or `nonlocal`
  std::uint32_t read_at = 0;  // by the walk's clock
};

// One name that a statement takes from the library.
struct Imported {
  const Stmt* statement = nullptr;
  std::uint32_t block_end = 0;  // up to here, it has run for the code that follows it
  std::string_view name;        // * for a star import
  std::string path;             // what the name stands for
  std::string module;           // what the statement loads
};

// A value for each variable of a scope, by its number. Those that came later are unbound.
using Values = std::vector<Value>;

struct Scope {
  enum class Kind { kModule, kClass, kFunction, kComprehension };
  struct Event {
    std::size_t variable = 0;
    int line = 0;
    Value value = kNothing;
  };
  static constexpr std::size_t kAbsent = -1;

  std::size_t number_of(std::string_view name) const;
  std::size_t add(std::string_view name);  // or finds it
  Value& value(std::size_t variable);
  void bind(std::string_view name, Value bound, int at);
  // The scope whose binding of the name is seen from here, among those made so far, and its number there.
  std::pair<Scope*, std::size_t> owner_of(std::string_view name);
  // What a variable holds when a function in `inner` runs: after this scope has ended, or wherever this scope
  // mentions the definition.
  Value when_called(std::size_t variable, const Scope& inner, Terms& terms);

  Kind kind = Kind::kModule;
  Scope* parent = nullptr;
  const void* node = nullptr;
  Value defined = kNothing;  // its own class or function
  int line = 0;
  std::vector<Variable> variables;
  std::unordered_map<std::string_view, std::size_t> numbers;  // filled only once there are many
  Values values;
  std::vector<Event> bindings;
  std::vector<Event> mentions;             // of its classes and functions
  std::vector<std::string_view> borrowed;  // found in an outer scope
  std::vector<Imported> imports;
};

// The values after either of two branches.
void merge_into(Values& merged, const Values& other, Terms& terms);

}  // namespace gitapi::impact
