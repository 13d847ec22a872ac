#include <fmt/format.h>

#include <algorithm>

#include "formats/ops/rules/docs.h"
#include "formats/ops/rules/subjects.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {
namespace {

using enum Severity;

constexpr RuleInfo kOpAdded{
    "op.added",
    Subject::kDefinition,
    Event::kAdded,
    kCompatible,
    "new op {shown}{signature}",
    "",
    "An op is new. Where api_defs exist they decide this, so the later regeneration of "
    "ops.pbtxt does not say it again.",
    "",
    "op { graph_op_name: \"Clip\" }"};
constexpr RuleInfo kOpRemoved{"op.removed",
                              Subject::kDefinition,
                              Event::kRemoved,
                              kBreaking,
                              "op {shown} removed",
                              "saved graphs and C++ callers that use it break",
                              "An op is gone.",
                              "op { graph_op_name: \"Clip\" }",
                              ""};
constexpr RuleInfo kOpRenamed{"op.renamed",
                              Subject::kDefinition,
                              Event::kRenamed,
                              kBreaking,
                              "op {from} renamed to {symbol}",
                              "saved graphs and C++ callers that use the old name break",
                              "An op has a new name. `evidence` says why the two are taken for one.",
                              "op { graph_op_name: \"Clip\" summary: \"Limits values.\" }",
                              "op { graph_op_name: \"Clamp\" summary: \"Limits values.\" }"};
constexpr RuleInfo kVisibilityChanged{"op.visibility_changed",
                                      Subject::kDefinition,
                                      Event::kVisibilityChanged,
                                      kBreaking,
                                      "op {shown}: visibility changed from {before} to {after}",
                                      "callers of its generated wrapper break",
                                      "After layering, an op is more or less visible in a language. Becoming "
                                      "more visible is compatible. In python_api, where goldens exist, it is "
                                      "risky only if they lose the function or cannot tell.",
                                      "op { graph_op_name: \"Clip\" }",
                                      "op { graph_op_name: \"Clip\" visibility: HIDDEN }"};
constexpr RuleInfo kOpDeprecated{"op.deprecated",
                                 Subject::kDefinition,
                                 Event::kDeprecated,
                                 kCompatible,
                                 "op {shown} deprecated: {after}",
                                 "",
                                 "An op is marked as deprecated, in an api_def or in ops.pbtxt.",
                                 "op { graph_op_name: \"Clip\" }",
                                 "op { graph_op_name: \"Clip\" deprecation_message: \"Use Clamp\" }"};
constexpr RuleInfo kOpUndeprecated{"op.undeprecated",
                                   Subject::kDefinition,
                                   Event::kChanged,
                                   kCompatible,
                                   "op {shown} is no longer deprecated",
                                   "",
                                   "An op has lost its deprecation mark.",
                                   "op { graph_op_name: \"Clip\" deprecation_message: \"Use Clamp\" }",
                                   "op { graph_op_name: \"Clip\" }"};
constexpr RuleInfo kDocsChanged{"op.docs_changed",
                                Subject::kDefinition,
                                Event::kChanged,
                                kDocs,
                                "op {shown}: {after} changed",
                                "",
                                "The summary, the description or an argument's description has other words; "
                                "`after` says which. Spacing and line ends "
                                "are noise.",
                                "summary: \"Limits values.\"",
                                "summary: \"Limits values to a range.\""};
constexpr RuleInfo kFlagsChanged{"op.flags_changed",
                                 Subject::kDefinition,
                                 Event::kChanged,
                                 kCompatible,
                                 "op {shown}: flags changed from {before} to {after}",
                                 "saved graphs still load, but may be optimised differently",
                                 "A property such as `is_stateful` or `is_commutative` changed in ops.pbtxt.",
                                 "op { name: \"Draw\" }",
                                 "op { name: \"Draw\" is_stateful: true }"};

constexpr RuleInfo kRecordRemoved{
    "op_record.removed",
    Subject::kRecord,
    Event::kRemoved,
    kRisky,
    "{before} is gone, but other files still list its ops",
    "the files no longer tell all that it recorded",
    "An ops.pbtxt or a whole folder of api_defs was deleted, while other files still say that its ops exist. "
    "Those ops are in the occurrences.",
    "ops.pbtxt lists Clip\napi_def_Clip.pbtxt exists",
    "api_def_Clip.pbtxt exists"};

template <typename Op>
void judge_docs(OpSink& sink, const Op& before, const Op& after) {
  DocsChange docs = compare_docs(before, after);
  if (docs.parts.empty()) return;
  Edit& edit = sink.add(kDocsChanged, {}, docs.side, docs.line).edit;
  edit.after = std::move(docs.parts);
  edit.prose = std::move(docs.prose);
}

void judge_deprecation(OpSink& sink, const std::optional<std::string>& before,
                       const std::optional<std::string>& after) {
  if (before == after) return;
  if (!after) {
    sink.add(kOpUndeprecated).edit.before = before;
  } else if (!before) {
    sink.add(kOpDeprecated).edit.after = after;
  } else {
    Change& change = sink.add(kDocsChanged);
    change.edit.after = "deprecation note";
    change.edit.prose = {{"deprecation note", *before, *after}};
  }
}

const char* name_of(Visibility visibility) {
  return visibility == Visibility::kHidden ? "HIDDEN" : visibility == Visibility::kSkip ? "SKIP" : "VISIBLE";
}

void judge_unknown(OpSink& sink, const std::string& before, const std::string& after) {
  if (before == after) return;
  Change& change = sink.add(kUnclassified);
  set_values(change, unless_empty(before), unless_empty(after));
  change.kinship.alias_key = "unknown fields";
}

// Of two versions of an op, the one that has the endpoints is visible, and the other is hidden.
bool only_passes_endpoints(const OpSink& sink) {
  const OpPair& pair = sink.pair();
  if (sink.handovers().empty()) return false;
  const ApiDef& visible = *(pair.before->is_visible() ? pair.before : pair.after)->def;
  return std::ranges::all_of(endpoints_of(visible, pair.source == OpPair::Source::kPython),
                             [&](const Endpoint& endpoint) { return sink.is_handed_over(endpoint.name); });
}

void judge_api_def(OpSink& sink, const ApiDef& before, const ApiDef& after) {
  if (before.visibility != after.visibility && !only_passes_endpoints(sink)) {
    Change& change = sink.add(kVisibilityChanged);
    set_values(change, name_of(before.visibility), name_of(after.visibility));
    if (after.visibility < before.visibility) set_effect(change, kCompatible, "it is more widely available");
  }
  judge_deprecation(sink, deprecation_of(before), deprecation_of(after));
  judge_docs(sink, before, after);
  judge_unknown(sink, before.unknown, after.unknown);
}

void judge_registration(OpSink& sink, const OpDef& before, const OpDef& after) {
  judge_deprecation(sink, before.deprecation, after.deprecation);
  if (before.flags != after.flags) {
    set_values(sink.add(kFlagsChanged), unless_empty(join(before.flags, ", ")),
               unless_empty(join(after.flags, ", ")));
  }
  if (sink.pair().source != OpPair::Source::kOpListBesideApiDefs) judge_docs(sink, before, after);
  judge_unknown(sink, before.unknown, after.unknown);
}

}  // namespace

Kinds op_kinds() {
  return {&kOpAdded,        &kOpRemoved,   &kOpRenamed,    &kVisibilityChanged, &kOpDeprecated,
          &kOpUndeprecated, &kDocsChanged, &kFlagsChanged, &kRecordRemoved};
}

void judge_op(OpSink& sink) {
  const OpPair& pair = sink.pair();
  if (pair.files == OpPair::Files::kOnlyRecordGoes) {
    Change& change = sink.add(kRecordRemoved);
    change.edit.before = pair.before->def ? parent_of(pair.before->file, '/') : pair.before->file;
    change.kinship.cause = pair.surface;
    return;
  }
  if (!pair.before || !pair.after) {
    if (pair.source == OpPair::Source::kOpListBesideApiDefs) return;
    Change& change = sink.add(pair.after ? kOpAdded : kOpRemoved);
    change.edit.replacement = pair.replacement;
    if (!pair.after && !sink.handovers().empty())
      change.edit.replacement = {sink.handovers()[0].taker->after->name};
    if (pair.after && pair.after->signature != nullptr)
      change.edit.signature_after = signature_of(*pair.after->signature);
    return;
  }
  if (pair.before->name != pair.after->name) {
    Change& change = sink.add(kOpRenamed);
    change.place.from = pair.before->name;
    change.edit.evidence = pair.evidence;
  }
  if (pair.after->def) judge_api_def(sink, *pair.before->def, *pair.after->def);
  if (pair.after->signature != nullptr)
    judge_registration(sink, *pair.before->signature, *pair.after->signature);
}

}  // namespace gitapi::formats::ops
