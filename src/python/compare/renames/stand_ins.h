#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "formats/python/pair/pair.h"

namespace gitapi::formats::python {

// Finds the function or class that probably takes the place of a removed one which has no surviving alias.
class StandIns {
 public:
  // Reads the folder's modules only if a function is among `gone`.
  StandIns(GoldenFolder& after, const std::vector<const Symbol*>& gone);

  // Empty where there is none, or where several would do.
  std::string of(const Symbol& symbol) const;

 private:
  struct Function {
    const Golden* module;
    const Member* member;
  };
  std::string own_name_of_class(const Symbol& symbol) const;
  std::string nested_form_of(const Symbol& symbol) const;
  std::string by_rare_signature(const Symbol& symbol) const;

  GoldenFolder& after_;
  std::unordered_map<std::size_t, std::vector<Function>> by_parameters_;
};

}  // namespace gitapi::formats::python
