#pragma once

#include <optional>

#include "python/names/values/describer.h"

// Functions that only pass their *args and **kwargs on, as a deprecated name or a thin subclass does.
namespace gitapi::python::names {

struct Forwarding {
  const Expr* call = nullptr;
  Signature target;  // as that call sees it, so without a receiver that Python supplies
};

// Nothing where `body` also uses them otherwise, or the source does not show what the call takes.
std::optional<Forwarding> forwarding_in(Describer& describer, const Value& function, List<Stmt> body);

// Gives a function that names no parameter the signature of its target.
void see_through_stars(Describer& describer, const Value& function, Draft& draft);

}  // namespace gitapi::python::names
