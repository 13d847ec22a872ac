#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gitapi/model/signature.h"

// Python's argument binding.
namespace gitapi::python {

// What a call passes.
struct Arguments {
  std::size_t positional = 0;
  std::vector<std::string> keywords;
};

inline constexpr int kCollected = -1;  // by *args or **kwargs

// For each argument, positional ones first, the index in `params` that takes it; or nothing where Python
// raises TypeError. `params` are those of the signature that a caller passes.
std::optional<std::vector<int>> bind_arguments(const Arguments& arguments, std::span<const Parameter> params,
                                               const Signature& signature);

}  // namespace gitapi::python
