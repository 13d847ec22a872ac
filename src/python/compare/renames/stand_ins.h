#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "python/compare/pair/pair.h"

namespace gitapi::python::compare {

// Finds the function or class that probably takes the place of a removed one which has no surviving alias.
class StandIns {
 public:
  // Reads the folder's modules only if a function is among `gone`.
  StandIns(PythonApi& after, const std::vector<const Symbol*>& gone);

  // Empty where there is none, or where several would do.
  std::string of(const Symbol& symbol) const;

 private:
  struct Function {
    const Namespace* module;
    const Member* member;
  };
  std::string own_name_of_class(const Symbol& symbol) const;
  std::string nested_form_of(const Symbol& symbol) const;
  std::string by_rare_signature(const Symbol& symbol) const;

  PythonApi& after_;
  std::unordered_map<std::size_t, std::vector<Function>> by_parameters_;
};

}  // namespace gitapi::python::compare
