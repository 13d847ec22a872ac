#pragma once

#include <string>

#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

// The message of a call such as `warnings.warn(message, DeprecationWarning)`. It is "deprecated" where the
// message is computed, and empty where the call warns of something else.
std::string deprecation_in(Resolver& resolver, const Site& site, const Expr& call,
                           std::string_view kept = {});

// A string, or a constant that holds one, on one line. Empty for anything else. The fields of an f-string
// become "...", except one that is just the name `kept`.
std::string message_of(Resolver& resolver, const Site& site, const Expr& expr, std::string_view kept = {});

// Of a module that warns whenever it is imported, and otherwise empty.
const std::string& deprecation_of_module(Slot& top);

}  // namespace gitapi::python::names
