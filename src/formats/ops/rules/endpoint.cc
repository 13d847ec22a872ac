#include <algorithm>
#include <map>

#include "formats/ops/rules/subjects.h"

namespace gitapi::formats::ops {
namespace {

using enum Severity;

constexpr RuleInfo kEndpointAdded{
    "endpoint.added",
    Subject::kBinding,
    Event::kAdded,
    kCompatible,
    "op {symbol}: new endpoint {after}",
    "",
    "After layering, an op has a new name in a language.",
    "op { graph_op_name: \"Clip\" endpoint { name: \"clip\" } }",
    "op { graph_op_name: \"Clip\" endpoint { name: \"clip\" } endpoint { name: \"math.clip\" } }"};
constexpr RuleInfo kEndpointRemoved{
    "endpoint.removed",
    Subject::kBinding,
    Event::kRemoved,
    kBreaking,
    "op {symbol}: endpoint {before} removed",
    "code that calls it by that name breaks",
    "After layering, an op has lost a name in a language. An op with no endpoints goes by its own name, so a "
    "first "
    "endpoint can remove that. In python_api, where goldens exist, it is risky only if they lose the "
    "function or cannot tell.",
    "op { graph_op_name: \"Clip\" }",
    "op { graph_op_name: \"Clip\" endpoint { name: \"math.clip\" } }"};
constexpr RuleInfo kEndpointReassigned{
    "endpoint.reassigned",
    Subject::kBinding,
    Event::kChanged,
    kRisky,
    "endpoint {param} now names op {after}, not {before}",
    "the name still works, but the two versions may take different arguments",
    "An endpoint has passed from one version of an op to another. The changes of visibility that go with it "
    "are part of this finding. It breaks where the op list gives the two other inputs, outputs or required "
    "attrs.",
    "op { graph_op_name: \"Clip\" endpoint { name: \"math.Clip\" } }",
    "op { graph_op_name: \"ClipV2\" endpoint { name: \"math.Clip\" } }"};
constexpr RuleInfo kEndpointDeprecated{"endpoint.deprecated",
                                       Subject::kBinding,
                                       Event::kDeprecated,
                                       kCompatible,
                                       "op {symbol}: endpoint {after} deprecated",
                                       "",
                                       "An endpoint is marked as deprecated, or as ending with some version.",
                                       "endpoint { name: \"clip\" }",
                                       "endpoint { name: \"clip\" deprecated: true }"};
constexpr RuleInfo kEndpointUndeprecated{"endpoint.undeprecated",
                                         Subject::kBinding,
                                         Event::kChanged,
                                         kCompatible,
                                         "op {symbol}: endpoint {after} is no longer deprecated",
                                         "",
                                         "An endpoint has lost its deprecation mark.",
                                         "endpoint { name: \"clip\" deprecated: true }",
                                         "endpoint { name: \"clip\" }"};

std::map<std::string, Endpoint> by_name(const std::vector<Endpoint>& endpoints) {
  std::map<std::string, Endpoint> found;
  for (const Endpoint& endpoint : endpoints) found.emplace(endpoint.name, endpoint);
  return found;
}

Change& add_endpoint(OpSink& sink, const RuleInfo& rule, Side side, const Endpoint& endpoint) {
  Change& change = sink.add(rule, {}, side, endpoint.line);
  (side == Side::kAfter ? change.edit.after : change.edit.before) = endpoint.name;
  if (says_experimental(endpoint.name))
    change.place.stability = std::min(change.place.stability, Stability::kExperimental);
  return change;
}

void judge_handovers(OpSink& sink) {
  for (const Handover& handover : sink.handovers()) {
    if (handover.taker != &sink.pair()) continue;
    Change& change =
        sink.add(kEndpointReassigned, handover.endpoint.name, Side::kAfter, handover.endpoint.line);
    set_values(change, handover.giver->before->name, handover.taker->after->name);
    if (const std::string_view harm = harm_of(handover, sink.audience()); !harm.empty())
      set_effect(change, kBreaking, harm);
  }
}

// Other files can say that an op still exists, but not that a language still has its names for it.
void judge_lost_language(OpSink& sink) {
  const OpState& op = *sink.pair().before;
  if (!sink.is_public_api() || !op.is_visible()) return;
  for (const Endpoint& endpoint : endpoints_of(*op.def, sink.pair().source == OpPair::Source::kPython)) {
    if (endpoint.line != 0) add_endpoint(sink, kEndpointRemoved, Side::kBefore, endpoint);
  }
}

}  // namespace

Kinds endpoint_kinds() {
  return {&kEndpointAdded, &kEndpointRemoved, &kEndpointReassigned, &kEndpointDeprecated,
          &kEndpointUndeprecated};
}

void judge_endpoints(OpSink& sink) {
  const OpPair& pair = sink.pair();
  judge_handovers(sink);
  if (pair.files == OpPair::Files::kOnlyRecordGoes) return judge_lost_language(sink);
  if (!pair.before || !pair.after || !pair.after->def) return;
  if (pair.before->def->endpoints.empty() && pair.after->def->endpoints.empty()) return;
  const bool was_visible = pair.before->is_visible();
  const std::vector<Endpoint> in_order =
      endpoints_of(*pair.after->def, pair.source == OpPair::Source::kPython);
  const auto before = by_name(endpoints_of(*pair.before->def, pair.source == OpPair::Source::kPython));
  const auto after = by_name(in_order);
  // The implicit name follows a rename or a change of visibility, which has its own finding.
  const bool implicit_counts = was_visible && pair.after->is_visible() &&
                               pair.before->name == pair.after->name && pair.standing != Standing::kNew;

  for (const auto& [name, endpoint] : before) {
    if (after.contains(name) || (endpoint.line == 0 && !implicit_counts) || sink.is_handed_over(name))
      continue;
    Change& change = add_endpoint(sink, kEndpointRemoved, Side::kBefore, endpoint);
    if (!was_visible) set_effect(change, kCompatible, "the op was hidden");
    if (implicit_counts && pair.files == OpPair::Files::kLast)
      change.edit.replacement = {in_order.front().name};
  }
  for (const auto& [name, endpoint] : after) {
    const auto old = before.find(name);
    const bool was_exported = old != before.end() && (old->second.line != 0 || was_visible);
    const Endpoint previous = old != before.end() ? old->second : Endpoint{};
    if (!was_exported && (endpoint.line != 0 || implicit_counts) && !sink.is_handed_over(name))
      add_endpoint(sink, kEndpointAdded, Side::kAfter, endpoint);
    if (old == before.end()) continue;
    const bool further =
        endpoint.deprecation_version != previous.deprecation_version && endpoint.deprecation_version != 0;
    // An op that is hidden behind a hand-written wrapper drops its marks with its endpoints.
    const bool has_dropped_marks = endpoint.line == 0 && !pair.after->is_visible();
    if (is_deprecated(endpoint) && (!is_deprecated(previous) || further)) {
      add_endpoint(sink, kEndpointDeprecated, Side::kAfter, endpoint);
    } else if (is_deprecated(previous) && !is_deprecated(endpoint) && !has_dropped_marks) {
      add_endpoint(sink, kEndpointUndeprecated, Side::kAfter, endpoint);
    }
  }
}

}  // namespace gitapi::formats::ops
