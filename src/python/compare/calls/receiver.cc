// The first parameter of a method, and the kind of method that it implies.
#include "gitapi/python/api/operators.h"
#include "python/compare/calls/signature_kinds.h"
#include "python/compare/calls/witness.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

std::string describe_binding(Binding binding) {
  using enum Binding;
  return binding == kClass ? "a class method" : binding == kStatic ? "a static method" : "an instance method";
}

std::string_view first_name(const Member& method) {
  const bool has_one = method.signature && !method.signature->params.empty();
  return has_one ? std::string_view(method.signature->params[0].name) : std::string_view();
}

// A call on the class now lacks the instance.
void show_missing_instance(const Pair& pair, Change& change) {
  if (!pair.calls) return;
  const Binder binder(pair, false);
  change.edit.witness = binder.spell(binder.call_with(binder.required()));
  // Where a parameter has become the receiver, it is the call on an instance that binds differently.
  const bool same_first =
      !pair.calls->before.empty() && pair.calls->before[0].name == first_name(*pair.after->member);
  if (!same_first) change.edit.witness->target = Call::Target::kSymbol;
}

void judge_binding(SymbolSink& sink, Binding before, Binding after) {
  Change& change = sink.add_to_callable(kBindingChanged);
  set_values(change, describe_binding(before), describe_binding(after));
  if (after == Binding::kInstance) {
    show_missing_instance(sink.pair(), change);
  } else if (before == Binding::kInstance) {
    set_effect(change, kRisky, "calls that pass the instance themselves, as Base.method(self) does, break");
  } else {
    set_effect(change, kCompatible, "it is called as before");
  }
}

void judge_receiver_name(SymbolSink& sink, bool now_needs_instance) {
  const Pair& pair = sink.pair();
  const std::string before(first_name(*pair.before->member));
  const std::string after(first_name(*pair.after->member));
  const auto is_usual = [](std::string_view name) { return name == "self" || name == "cls"; };
  if (before == after || (is_usual(before) && is_usual(after) && !now_needs_instance)) return;
  Change& change = sink.add_to_callable(kReceiverChanged);
  set_values(change, before, after);
  if (now_needs_instance) return show_missing_instance(pair, change);
  set_effect(change, kCompatible, "no caller names the receiver");
}

}  // namespace

void judge_receiver(SymbolSink& sink) {
  const Pair& pair = sink.pair();
  if (!pair.before->in_class() || !pair.after->in_class()) return;
  const Member& old_method = *pair.before->member;
  const Member& new_method = *pair.after->member;
  const Binding before = pair.calls ? pair.calls->binding_before : binding_of(old_method);
  const Binding after = pair.calls ? pair.calls->binding_after : binding_of(new_method);
  // Python calls a constructor in one way, however a generator describes it.
  const bool changed = before != after && before != Binding::kUnknown && after != Binding::kUnknown &&
                       !is_constructor_name(new_method.name);
  const bool stated =
      old_method.facts().binding != Binding::kUnknown || new_method.facts().binding != Binding::kUnknown;
  const bool now_needs_instance = changed && after == Binding::kInstance;
  // Going by names alone, a `self` that has gone may only have been stray.
  if (changed && (stated || (now_needs_instance && before == Binding::kStatic)))
    return judge_binding(sink, before, after);
  const bool has_both = pair.calls && pair.calls->before.size() < old_method.signature->params.size() &&
                        pair.calls->after.size() < new_method.signature->params.size();
  if (has_both && !pair.calls->exact) judge_receiver_name(sink, now_needs_instance);
}

}  // namespace gitapi::python::compare
