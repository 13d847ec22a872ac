#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "gitapi/match/renames.h"
#include "python/compare/pair/pair.h"

namespace gitapi::python::compare {

// Whether users are told to keep away from it.
bool is_private_name(const std::string& symbol);

std::size_t hash_of_names(const Signature& signature);

// The parameters whose names say something about the function.
std::size_t count_telling(const Signature& signature);

// Tells whether a signature belongs to one name alone among the functions of some goldens.
class SignatureCensus {
 public:
  void count(const Namespace& space);
  bool is_unshared(const Member& member) const;

 private:
  std::unordered_map<std::size_t, std::string_view> owners_;  // empty where several names share it
};

// A body proves a rename where it is unique, more than a stub, and the same under the new name.
void add_body(const Symbol& symbol, PythonApi& api, match::Candidate& candidate);

match::Candidate candidate_for(const Symbol& symbol, const SignatureCensus& census);

}  // namespace gitapi::python::compare
