// What is harmless to callers can still ask more of those who implement a protocol or an abstract method.
#include <algorithm>
#include <array>

#include "gitapi/kinds/param_kinds.h"
#include "gitapi/python/api/operators.h"
#include "python/compare/calls/signature_kinds.h"
#include "python/compare/rules/subjects.h"
#include "python/compare/types/type_kinds.h"

namespace gitapi::python::compare {
namespace {

bool is_protocol(const Namespace* type) {
  return type != nullptr && type->known.traits && type->traits().sort == Traits::Sort::kProtocol;
}

bool is_left_to_implementers(const Symbol& symbol) {
  // Nobody outside implements a class that has no public name.
  return symbol.known().traits && !symbol.parent->unlisted &&
         (symbol.member->facts().abstract || is_protocol(symbol.parent));
}

}  // namespace

void weigh_for_implementers(SymbolSink& sink) {
  constexpr auto kDemands = std::to_array<const RuleInfo*>(
      {&kParamAdded, &kParamOptional, &kPassingChanged, &kVarargsAdded, &kKwargsAdded, &kParamWidened,
       &kResultNarrowed, &kAttributeRefined, &kOverloadAdded});
  const Pair& pair = sink.pair();
  if (!pair.after || !pair.after->in_class() || is_constructor_name(pair.after->member->name)) return;
  const bool is_demanding = pair.before ? pair.before->in_class() && is_left_to_implementers(*pair.before) &&
                                              is_left_to_implementers(*pair.after)
                                        : is_protocol(pair.owner_before) && is_protocol(pair.owner_after) &&
                                              !pair.owner_before->unlisted;
  if (!is_demanding) return;
  for (Change& change : sink.added()) {
    if (change.edit.severity != kCompatible ||
        (pair.before && std::ranges::count(kDemands, change.edit.rule) == 0))
      continue;
    set_effect(change, kRisky,
               pair.before ? "implementations that were written for the old signature no longer match"
                           : "classes that lack it no longer match the protocol");
    change.edit.advice =
        pair.before ? "Make the same change in each implementation." : "Define it in each implementation.";
    sink.charge_to_owner(change);
  }
}

}  // namespace gitapi::python::compare
