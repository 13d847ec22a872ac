// Inputs and outputs, judged by whether a graph saved before still loads and means the same.
#include <algorithm>

#include "formats/ops/rules/shown_names.h"
#include "formats/ops/rules/subjects.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {
namespace {

using enum Severity;
constexpr std::string_view kGraphsBreak = "saved graphs that use the op break";

struct ArgumentKinds {
  RuleInfo added;
  RuleInfo removed;
  RuleInfo renamed;
  RuleInfo moved;
  RuleInfo type_changed;
};

constexpr ArgumentKinds kInput{
    {"op_input.added", Subject::kInput, Event::kAdded, kBreaking, "op {shown}: new input {param}",
     kGraphsBreak,
     "An op has a new input. It is compatible only as a list that a new attr makes empty by default.",
     "Clip(x: T)", "Clip(x: T, limit: T)"},
    {"op_input.removed", Subject::kInput, Event::kRemoved, kBreaking, "op {shown}: input {param} removed",
     kGraphsBreak, "An op has lost an input.", "Clip(x: T, limit: T)", "Clip(x: T)"},
    {"op_input.renamed", Subject::kInput, Event::kRenamed, kRisky,
     "op {shown}: input {before} renamed to {param}",
     "saved graphs still load, but the keyword of its wrappers changes",
     "An input has a new name, in ops.pbtxt or through an api_def's `rename_to`. Graphs connect inputs by "
     "position.",
     "Clip(x: T)", "Clip(values: T)"},
    {"op_input.moved", Subject::kInput, Event::kChanged, kBreaking,
     "op {shown}: input {param} moved from position {before} to {after}",
     "saved graphs feed it the wrong tensor",
     "Inputs changed places, in ops.pbtxt or through an api_def's `arg_order`.", "Clip(x: T, limit: T)",
     "Clip(limit: T, x: T)"},
    {"op_input.type_changed", Subject::kInput, Event::kChanged, kBreaking,
     "op {shown}: input {param} changed type from {before} to {after}", kGraphsBreak,
     "An input has another type. It is compatible where a new attr defaults to the old type, or the input "
     "stops being a ref.",
     "Clip(x: DT_FLOAT)", "Clip(x: DT_INT32)"}};

constexpr ArgumentKinds kOutput{
    {"op_output.added", Subject::kOutput, Event::kAdded, kBreaking, "op {shown}: new output {param}",
     kGraphsBreak,
     "An op has a new output. It is compatible only as a list that a new attr makes empty by default.",
     "Top(x) -> (values)", "Top(x) -> (values, indices)"},
    {"op_output.removed", Subject::kOutput, Event::kRemoved, kBreaking, "op {shown}: output {param} removed",
     kGraphsBreak, "An op has lost an output.", "Top(x) -> (values, indices)", "Top(x) -> (values)"},
    {"op_output.renamed", Subject::kOutput, Event::kRenamed, kBreaking,
     "op {shown}: output {before} renamed to {param}", "saved functions that name it break",
     "An output has a new name. Through an api_def's `rename_to` it affects only wrappers: it breaks in a "
     "language that no golden covers, and is otherwise at most risky.",
     "Top(x) -> (y)", "Top(x) -> (values)"},
    {"op_output.moved", Subject::kOutput, Event::kChanged, kBreaking,
     "op {shown}: output {param} moved from position {before} to {after}",
     "saved graphs read the wrong tensor", "Outputs changed places.", "Top(x) -> (values, indices)",
     "Top(x) -> (indices, values)"},
    {"op_output.type_changed", Subject::kOutput, Event::kChanged, kBreaking,
     "op {shown}: output {param} changed type from {before} to {after}", kGraphsBreak,
     "An output has another type. It is compatible where a new attr defaults to the old type, or the output "
     "becomes a ref.",
     "Size(x) -> (n: DT_INT32)", "Size(x) -> (n: DT_INT64)"}};

// The argument as an old graph sees it: attrs go by their old names, and new ones take their defaults.
OpArgument as_old_graphs_see(OpArgument argument, const OpPair& pair) {
  const std::vector<OpAttr>& attrs = pair.after->signature->attrs;
  const auto resolve = [&](std::string& name) -> std::optional<std::string> {
    const auto attr = std::ranges::find(attrs, name, &OpAttr::name);
    if (attr == attrs.end()) return std::nullopt;
    const int old = pair.attrs.predecessor[static_cast<std::size_t>(attr - attrs.begin())];
    if (old == match::Alignment::kGone) return attr->default_value;
    name = pair.before->signature->attrs[static_cast<std::size_t>(old)].name;
    return std::nullopt;
  };
  if (const auto type = resolve(argument.type_attr)) {
    argument.type = *type;
    argument.type_attr.clear();
  }
  if (const auto types = resolve(argument.type_list_attr); types && types->size() >= 2) {
    argument.type = types->substr(1, types->size() - 2);
    argument.type_list_attr.clear();
    if (argument.type.empty()) argument.number_attr = std::to_string(0);
  }
  if (const auto count = resolve(argument.number_attr)) argument.number_attr = *count == "1" ? "" : *count;
  return argument;
}

void judge_type(OpSink& sink, const ArgumentKinds& subject, const OpArgument& before,
                const OpArgument& after) {
  OpArgument seen = as_old_graphs_see(after, sink.pair());
  const bool only_attr_renamed = type_text(seen) == type_text(before) && seen.type == after.type &&
                                 seen.number_attr.empty() == after.number_attr.empty();
  if (type_text(before) == type_text(after) || only_attr_renamed) return;
  Change& change = sink.add(subject.type_changed, after.name, Side::kAfter, after.line);
  set_values(change, type_text(before), type_text(after));
  // A ref can stand in for a plain tensor, but not the reverse.
  if (after.is_ref == (&subject == &kOutput)) seen.is_ref = before.is_ref;
  if (type_text(seen) == type_text(before))
    set_effect(change, kCompatible, "saved graphs keep the type they had");
}

void judge_list(OpSink& sink, const ArgumentKinds& subject, const std::vector<OpArgument>& before,
                const std::vector<OpArgument>& after, const match::Alignment& alignment) {
  for (std::size_t from = 0; from < before.size(); ++from) {
    const OpArgument& old = before[from];
    if (alignment.successor[from] == match::Alignment::kGone) {
      sink.add(subject.removed, old.name, Side::kBefore, old.line).edit.before = old.name;
      continue;
    }
    const auto to = static_cast<std::size_t>(alignment.successor[from]);
    const OpArgument& now = after[to];
    if (old.name != now.name)
      set_values(sink.add(subject.renamed, now.name, Side::kAfter, now.line), old.name, now.name);
    if (alignment.moved[from]) {
      set_values(sink.add(subject.moved, now.name, Side::kAfter, now.line), std::to_string(from + 1),
                 std::to_string(to + 1));
    }
    judge_type(sink, subject, old, now);
  }
  for (std::size_t to = 0; to < after.size(); ++to) {
    if (alignment.predecessor[to] != match::Alignment::kGone) continue;
    Change& change = sink.add(subject.added, after[to].name, Side::kAfter, after[to].line);
    change.edit.after = after[to].name;
    if (as_old_graphs_see(after[to], sink.pair()).number_attr == "0")
      set_effect(change, kCompatible, "it is empty by default");
  }
}

// An api_def does not list the op's own order, so a first or a last `arg_order` cannot be compared.
void judge_shown_order(OpSink& sink, const std::vector<std::string>& before,
                       const std::vector<std::string>& after) {
  if (before == after) return;
  const auto position = [](const std::vector<std::string>& order, const std::string& name) {
    const auto at = std::ranges::find(order, name);
    return at == order.end() ? "as registered" : std::to_string(at - order.begin() + 1);
  };
  const auto [old_name, new_name] = std::ranges::mismatch(before, after);
  const std::string& name = new_name != after.end() ? *new_name : *old_name;
  Change& change = sink.add(kInput.moved, name);
  set_values(change, position(before, name), position(after, name));
  set_effect(change, before.size() == after.size() ? kBreaking : kRisky,
             "wrapper calls by position may bind differently");
}

}  // namespace

Kinds op_argument_kinds() {
  Kinds kinds;
  for (const ArgumentKinds* subject : {&kInput, &kOutput}) {
    kinds.insert(kinds.end(), {&subject->added, &subject->removed, &subject->renamed, &subject->moved,
                               &subject->type_changed});
  }
  return kinds;
}

void judge_op_arguments(OpSink& sink) {
  const OpPair& pair = sink.pair();
  if (pair.after->def) {
    judge_shown_names(sink, kInput.renamed, pair.before->def->inputs, pair.after->def->inputs);
    judge_shown_names(sink, kOutput.renamed, pair.before->def->outputs, pair.after->def->outputs);
    judge_shown_order(sink, pair.before->def->arg_order, pair.after->def->arg_order);
    return;
  }
  judge_list(sink, kInput, pair.before->signature->inputs, pair.after->signature->inputs, pair.inputs);
  judge_list(sink, kOutput, pair.before->signature->outputs, pair.after->signature->outputs, pair.outputs);
}

}  // namespace gitapi::formats::ops
