// Whether a name that seems to have gone may still be there.
#include "gitapi/model/text.h"
#include "gitapi/python/api/operators.h"
#include "python/compare/pair/reach.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

constexpr std::string_view kMayBeSet =
    "code that reads it breaks, unless it is now set in a way that cannot be seen";

constexpr std::string_view kMayBeSupplied = "it may still be supplied in a way that cannot be seen";

constexpr std::string_view kMayNotHaveExisted = "it may never have existed at run time";

// Each of these gives the doubt, or nothing where the loss is certain.

std::string_view doubt_by_import(const Symbol& lost, PythonApi& api) {
  if (lost.member != nullptr && (lost.member->form == Member::Form::kInstanceAttribute ||
                                 lost.member->form == Member::Form::kAnnotation))
    return kMayBeSet;
  const std::optional<Symbol> hook = reach(api, std::string(parent_of(lost.name)) + ".__getattr__");
  const bool may_answer = hook && !hook->member->facts().unlisted && !last_part(lost.name).starts_with("__");
  return may_answer ? "__getattr__ may still answer for it" : "";
}

std::string_view doubt_by_source(const Symbol& lost, const Namespace& owner) {
  const bool is_special = is_special_name(last_part(lost.name));
  if (may_compute(owner, last_part(lost.name)) && (!is_special || !lost.in_class())) return kMayBeSupplied;
  if (lost.member == nullptr) return {};
  if (lost.member->facts().doubtful) return kMayNotHaveExisted;
  if (lost.member->form == Member::Form::kKey)
    return "typed code that sets the key fails its checks, and code that reads it may not find it";
  if (lost.member->form == Member::Form::kAnnotation ||
      (is_instance_state(*lost.member) && owner.traits().open_state))
    return kMayBeSet;
  const bool is_equality = lost.member->name == "__eq__" || lost.member->name == "__format__";
  return is_equality && owner.traits().unknown_base ? "a base that cannot be seen may supply another" : "";
}

}  // namespace

void weigh_uncertain_loss(SymbolSink& sink, Change& change) {
  const Symbol& lost = *sink.pair().before;
  if (!lost.known().reach || (lost.own && lost.kind() == Member::Kind::kModule)) return;
  PythonApi& api = *sink.context().surface().after.api;
  const Namespace* owner = sink.pair().owner_after;
  if (owner == nullptr) owner = api.find(parent_of(lost.name)).space;
  const bool has_source = owner != nullptr && owner->known.state;
  std::string_view doubt = has_source ? doubt_by_source(lost, *owner) : "";
  if (doubt.empty() && (!has_source || !lost.known().state)) doubt = doubt_by_import(lost, api);
  const std::string_view name = last_part(lost.name);
  if (doubt.empty() && !lost.in_class() && name.starts_with('_') && name != "__version__" &&
      owner != nullptr && !owner->unlisted)
    doubt = "it has left __all__, and other names with an underscore are not recorded";
  if (!doubt.empty()) set_effect(change, Severity::kRisky, doubt);
  // The names for an old Python, or for checkers alone, go together.
  if (doubt == kMayNotHaveExisted) change.kinship.group = kMayNotHaveExisted;
  if (doubt != kMayBeSupplied) return;
  // Nobody has to inherit a protocol, so it only tells checkers what to allow.
  if (owner->traits().sort == Traits::Sort::kProtocol)
    return set_effect(change, Severity::kCompatible, "the protocol's __getattr__ allows it");
  // One look at what computes its names settles them all.
  change.kinship.group = "computed by " + owner->path;
}

}  // namespace gitapi::python::compare
