// A signature as a whole. param.cc names the edits within one.
#include <algorithm>

#include "gitapi/kinds/param_kinds.h"
#include "gitapi/python/api/operators.h"
#include "python/compare/calls/signature_kinds.h"
#include "python/compare/calls/witness.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

std::string signature_text(const Symbol& symbol) {
  return symbol.member->signature ? spelled(symbol.member, symbol.in_class()).text()
                                  : symbol.member->facts().unread_signature;
}

// A whole signature stands in the finding, so that accepting it accepts no other edit.
Change& add_whole(SymbolSink& sink, const RuleInfo& rule) {
  Change& change = sink.add_to_callable(rule);
  set_values(change, unless_empty(signature_text(*sink.pair().before)),
             unless_empty(signature_text(*sink.pair().after)));
  return change;
}

// The name now stands for a thin subclass of its old class, which passes each call on.
bool passes_to_old_class(const Pair& pair, PublicClasses& classes) {
  if (!pair.before->in_class() || !pair.after->in_class() || !pair.after->member->signature) return false;
  const std::vector<std::string>& lineage = pair.after->parent->lineage;
  if (lineage.size() < 2 || lineage[1] != pair.before->parent->implementation()) return false;
  const Namespace* base = classes.find(Side::kAfter, lineage[1]);
  const PlacedMember* method = base != nullptr ? base->find(pair.after->member->name) : nullptr;
  return method != nullptr && method->member->signature == pair.before->member->signature;
}

void judge_hiding(SymbolSink& sink) {
  Change& change = sink.add_to_callable(kSignatureHidden);
  const Symbol& after = *sink.pair().after;
  if (after.member->facts().stands_for_class && after.known().traits)
    change.kinship.group = group_of_name(after);
  if (passes_to_old_class(sink.pair(), sink.context().classes))
    return set_effect(change, kCompatible, "its base still has the old signature");
  const SpelledSignature& before = change.edit.signature_before;
  if (!before.params().empty()) return;
  const bool took_nothing = before.data->varargs.empty() && before.data->kwargs.empty();
  if (took_nothing) return set_effect(change, kCompatible, "it took no arguments");
  if (sink.pair().after->member->signature)
    set_effect(change, kCompatible, "it named no parameters before either");
}

// Only what Python passes can break an operator.
void spare_operator(std::span<Change> changes) {
  for (Change& change : changes) {
    if (change.edit.witness || !change.edit.rule->is_about_parameters()) continue;
    if (change.edit.severity > kCompatible) set_effect(change, kCompatible, "the operator is used as before");
  }
}

void judge_calls(SymbolSink& sink) {
  const Calls& calls = *sink.pair().calls;
  const Binder binder(sink.pair(), takes_only_keywords(sink.pair().after->name, sink.context().keyword_only));
  if (calls.rewritten) {
    Change& change = add_whole(sink, kSignatureRewritten);
    change.edit.witness = binder.witness(binder.telling_calls());
    if (!change.edit.witness) set_effect(change, kRisky, "calls still bind, but may behave differently");
    return;
  }
  const std::size_t earlier = sink.added().size();
  judge_parameters(sink);
  const std::span<Change> edits = sink.added().subspan(earlier);
  if (binder.operands()) return spare_operator(edits);

  // Edits that are each harmless can break a call together.
  const bool has_break =
      std::ranges::any_of(edits, [](const Change& change) { return change.edit.witness.has_value(); });
  if (!calls.exact || has_break || std::ranges::equal(calls.before, calls.after)) return;
  if (std::optional<Call> witness = binder.witness(binder.telling_calls())) {
    Change& change = add_whole(sink, kUnclassified);
    set_effect(change, kBreaking, kSignatureRewritten.impact);
    change.edit.witness = std::move(witness);
  }
}

}  // namespace

Kinds signature_kinds() {
  return {&kParamAdded,      &kParamRemoved,  &kParamRenamed,    &kParamMoved,        &kParamDefaultChanged,
          &kParamRequired,   &kParamOptional, &kPassingChanged,  &kVarargsAdded,      &kVarargsRemoved,
          &kKwargsAdded,     &kKwargsRemoved, &kSignatureHidden, &kSignatureRevealed, &kSignatureRewritten,
          &kReceiverChanged, &kBindingChanged};
}

void judge_signature(SymbolSink& sink) {
  const Pair& pair = sink.pair();
  if (pair.before->kind() != Member::Kind::kCallable || pair.after->kind() != Member::Kind::kCallable) return;
  const Member& before = *pair.before->member;
  const Member& after = *pair.after->member;
  if (before.facts().unsettled || after.facts().unsettled) return;
  judge_result(sink);
  // Only one side has looked through the decorator.
  const bool by_two_readers = before.facts().known.wrappers != after.facts().known.wrappers;
  if (by_two_readers && (before.facts().decorated || after.facts().decorated)) return;
  judge_receiver(sink);
  if (!before.facts().unread_signature.empty() || !after.facts().unread_signature.empty()) {
    if (before.facts().unread_signature != after.facts().unread_signature) add_whole(sink, kUnclassified);
    return;
  }
  const bool was_hidden = has_hidden_signature(before, pair.before->in_class());
  const bool is_hidden = has_hidden_signature(after, pair.after->in_class());
  if (!was_hidden && !is_hidden) return judge_calls(sink);
  // Both headers have only stars, and only one body shows where they go.
  if ((was_hidden ? after : before).facts().forwarded) return;
  if (!is_hidden && by_two_readers && before.facts().foreign == after.facts().foreign) return;
  if (!is_hidden) {
    Change& change = sink.add_to_callable(kSignatureRevealed);
    if (pair.before->in_class()) weigh_first_constructor(pair, *pair.before->parent, change);
    if (change.edit.severity > kCompatible) change.edit.wording = "{symbol} now takes {signature}";
  }
  // An operator is called as before. The parameters of another library's special methods are not recorded.
  const bool is_implied =
      pair.after->in_class() && (operand_count(after.name) ||
                                 (after.facts().unlisted && !after.signature && is_special_name(after.name)));
  if (!was_hidden && !is_implied) judge_hiding(sink);
}

}  // namespace gitapi::python::compare
