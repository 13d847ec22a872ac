#pragma once

#include <string_view>

#include "python/compare/rules/public_classes.h"

namespace gitapi::python::compare {

// Whether two printed defaults differ only by Python version or by private names.
bool same_default(std::string_view before, std::string_view after, PublicClasses& classes);

// The same, for defaults that are known as source.
// Two readers agree only on literals.
bool same_source_default(std::string_view before, std::string_view after, bool by_one_reader);

// An object that stands for an argument that was left out.
bool is_sentinel(std::string_view value);

// Why two defaults of `symbol` that differ nearly always mean the same. Empty where they may not.
std::string_view why_default_is_alike(std::string_view symbol, std::string_view before,
                                      std::string_view after);

}  // namespace gitapi::python::compare
