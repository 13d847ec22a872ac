#pragma once

#include <string>

#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

// The message of a call such as `warnings.warn(message, DeprecationWarning)`. It is "deprecated" where the
// message is computed, and empty where the call warns of something else.
std::string deprecation_in(Resolver& resolver, const Site& site, const Expr& call);

// A string, or a constant that holds one, on one line. Empty for anything else.
std::string message_of(Resolver& resolver, const Site& site, const Expr& expr);

}  // namespace gitapi::python::names
