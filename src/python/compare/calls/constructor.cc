// A class that had no constructor of its own was still called, through the one that it inherited.
#include <algorithm>

#include "gitapi/python/api/builtins.h"
#include "gitapi/python/api/type_names.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

enum class Inherited { kUnknown, kTakesNothing, kTakesAnyPositional };

// What the class takes if nothing in its own library has a constructor.
Inherited inherited_constructor(const Namespace& space) {
  if (space.lineage.empty()) return Inherited::kUnknown;
  // Unicode errors and exception groups have required parameters.
  const bool is_exception = is_builtin_instance(space, "BaseException") &&
                            !is_builtin_instance(space, "UnicodeError") &&
                            !is_builtin_instance(space, "BaseExceptionGroup");
  const bool is_known =
      std::ranges::all_of(std::span(space.lineage).subspan(1), [&](const std::string& base) {
        if (base == "object" || base == "abc.ABC" || base == "typing.Generic") return true;
        return is_builtin(base) ? is_exception : in_same_library(space.implementation(), base);
      });
  if (!is_known) return Inherited::kUnknown;
  return is_exception ? Inherited::kTakesAnyPositional : Inherited::kTakesNothing;
}

}  // namespace

void weigh_first_constructor(const Pair& pair, const Namespace& owner_before, Change& change) {
  const Member& init = *pair.after->member;
  // Older generators leave __new__ out, so its arrival shows nothing.
  if (init.name != "__init__" || has_hidden_signature(init, true) || is_enum(owner_before.implementation()))
    return;
  const PlacedMember* old = owner_before.constructor();
  // A wrapper was the class's own, and a visible __new__ is compared parameter by parameter.
  if (old != nullptr && old->member->signature) return;
  const Inherited inherited = inherited_constructor(owner_before);
  // Listed without an argspec, it may also have been native, unless a recording says whose it is.
  const bool was_inherited = old == nullptr || (old->member->facts().foreign && !init.facts().foreign);
  if (!was_inherited && (owner_before.known.identity || inherited == Inherited::kUnknown)) return;

  const bool needs_arguments =
      std::ranges::any_of(spelled(pair.after->member, true).params(),
                          [](const Parameter& param) { return !param.default_value; });
  if (needs_arguments && was_inherited && inherited != Inherited::kUnknown) {
    set_effect(change, Severity::kBreaking, "it has required parameters, which the inherited one had not");
    change.edit.witness = Call{&kPythonSpelling, Call::Target::kOwner, {}, {}};
  } else if (needs_arguments || (inherited != Inherited::kTakesNothing && init.signature->varargs.empty())) {
    set_effect(change, Severity::kRisky, "calls that suited the inherited constructor may break");
  }
}

}  // namespace gitapi::python::compare
