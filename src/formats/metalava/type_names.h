#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/typed/declaration.h"

// Java's types, as in `java.util.Map<String,? extends T>![]?`.
namespace gitapi::formats::metalava {

// The type variables that a declaration can name, which go by their places.
class TypeScope {
 public:
  // Takes in `<T extends B, U>`, and returns `<T, U>`.
  std::string declare(std::string_view list, std::vector<std::string>& bounds);

  // Its key is what the JVM has after erasure, and its text is Kotlin's.
  typed::TypeName type_of(std::string_view written) const;

 private:
  struct Variable {
    std::string name;
    std::string erasure;
  };

  const Variable* find(std::string_view name) const;
  std::string translated(std::string_view written, bool as_key) const;

  std::vector<Variable> variables_;
};

}  // namespace gitapi::formats::metalava
