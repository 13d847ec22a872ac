#pragma once

#include <optional>
#include <vector>

#include "impact/resolve/target.h"

// A call's arguments, held against a signature.
namespace gitapi::impact {

// What the callee gets, without a receiver that the call passes itself. Nothing where that cannot be told.
std::optional<Arguments> arguments_for(const Target& callee, Arguments arguments);

// The parameter that takes each argument, where not all that are required need be there.
std::optional<std::vector<int>> bind_some(const Arguments& arguments, const SpelledSignature& signature);

// Whether Python accepts the arguments. What `*` and `**` add is taken to fill any gaps.
bool binds(const Arguments& arguments, const SpelledSignature& signature);

// Whether a literal, as it is written, is of the type. Nothing where that cannot be told.
std::optional<bool> is_of_type(std::string_view literal, const python::Type& type);

// Another signature of the same callable, such as an overload's. It borrows that.
SpelledSignature spelled_like(const Symbol& callable, const Signature& signature);

}  // namespace gitapi::impact
