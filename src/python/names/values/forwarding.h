#pragma once

#include <optional>

#include "python/names/values/describer.h"

// Functions that only pass their *args and **kwargs on, as a deprecated name or a thin subclass does.
namespace gitapi::python::names {

// What the function takes, with its **kwargs, and any *args, replaced by what the one call that gets them
// still takes. Nothing where `body` also uses them otherwise, or the source does not show what that call
// takes.
std::optional<Signature> signature_passed_on(Describer& describer, const Value& function, List<Stmt> body);

// Gives that signature to a function that names no parameter.
void see_through_stars(Describer& describer, const Value& function, Draft& draft);

}  // namespace gitapi::python::names
