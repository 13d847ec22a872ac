// Attrs, judged by whether a graph saved before still loads and means the same.
#include <algorithm>
#include <iterator>
#include <set>

#include "formats/ops/rules/shown_names.h"
#include "formats/ops/rules/subjects.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {
namespace {

using enum Severity;

constexpr RuleInfo kAttrAdded{
    "op_attr.added",
    Subject::kSetting,
    Event::kAdded,
    kCompatible,
    "op {shown}: new attr {param}",
    "",
    "An op has a new attr. Without a default it breaks, since saved graphs do not set it.",
    "Pool<size: int>",
    "Pool<size: int, layout: string = \"NHWC\">"};
constexpr RuleInfo kAttrRemoved{"op_attr.removed",
                                Subject::kSetting,
                                Event::kRemoved,
                                kBreaking,
                                "op {shown}: attr {param} removed",
                                "saved graphs that set it break",
                                "An op has lost an attr.",
                                "Pool<size: int, layout: string>",
                                "Pool<size: int>"};
constexpr RuleInfo kAttrRenamed{
    "op_attr.renamed",
    Subject::kSetting,
    Event::kRenamed,
    kBreaking,
    "op {shown}: attr {before} renamed to {param}",
    "saved graphs that set it break",
    "An attr has a new name that resembles the old one. Through an api_def's "
    "`rename_to` it affects only wrappers: it breaks in a language that no golden covers, and is "
    "otherwise at most risky.",
    "Sum<keep_dims: bool>",
    "Sum<keepdims: bool>"};
constexpr RuleInfo kAttrMoved{
    "op_attr.moved",
    Subject::kSetting,
    Event::kChanged,
    kCompatible,
    "op {shown}: attr {param} moved from position {before} to {after}",
    "saved graphs name their attrs, and the goldens show any change to Python calls",
    "Attrs that wrappers take as parameters changed places. Saved graphs do not depend on their order.",
    "Pool<size: int, stride: int>",
    "Pool<stride: int, size: int>"};
constexpr RuleInfo kAttrTypeChanged{"op_attr.type_changed",
                                    Subject::kSetting,
                                    Event::kChanged,
                                    kBreaking,
                                    "op {shown}: attr {param} changed type from {before} to {after}",
                                    "saved graphs that set it break",
                                    "An attr has another type.",
                                    "Pool<size: int>",
                                    "Pool<size: list(int)>"};
constexpr RuleInfo kAttrDefaultChanged{
    "op_attr.default_changed",
    Subject::kSetting,
    Event::kDefaultChanged,
    kBreaking,
    "op {shown}: default of attr {param} changed from {before} to {after}",
    "saved graphs that omit it change their meaning",
    "An attr has another default, or has lost it. TensorFlow's own compatibility test rejects both. Gaining "
    "a default is compatible. Through an api_def it affects only wrappers, and is risky.",
    "Pool<size: int = 2>",
    "Pool<size: int = 3>"};
constexpr RuleInfo kWidened{
    "op_attr.widened",
    Subject::kSetting,
    Event::kChanged,
    kCompatible,
    "op {shown}: attr {param} now allows {after}",
    "",
    "An attr allows more values, or has a lower minimum. Allowed values are a set, so their order is noise.",
    "Abs<T: {DT_FLOAT}>",
    "Abs<T: {DT_FLOAT, DT_HALF}>"};
constexpr RuleInfo kNarrowed{"op_attr.narrowed",
                             Subject::kSetting,
                             Event::kChanged,
                             kBreaking,
                             "op {shown}: attr {param} no longer allows {before}",
                             "saved graphs with such a value break",
                             "An attr allows fewer values, or has a higher minimum, or is restricted for the "
                             "first time.",
                             "Abs<T: {DT_FLOAT, DT_HALF}>",
                             "Abs<T: {DT_FLOAT}>"};

Change& add(OpSink& sink, const RuleInfo& rule, const OpAttr& attr) {
  return sink.add(rule, attr.name, Side::kAfter, attr.line);
}

// What `a` allows and `b` does not, in words; empty where there is nothing.
std::string allowed_only_by(const OpAttr& a, const OpAttr& b) {
  std::vector<std::string> extra;
  if (a.allowed && b.allowed) std::ranges::set_difference(*a.allowed, *b.allowed, std::back_inserter(extra));
  if (!a.allowed && b.allowed) extra.push_back("values other than " + join(*b.allowed, ", "));
  // No list is shorter than nothing, so that minimum restricts nobody.
  const bool vacuous = b.minimum && *b.minimum <= 0 && b.type.starts_with("list");
  if (b.minimum && !vacuous && (!a.minimum || *a.minimum < *b.minimum)) {
    extra.push_back((b.type.starts_with("list") ? "lengths below " : "values below ") +
                    std::to_string(*b.minimum));
  }
  return join(extra, ", ");
}

void judge_default(OpSink& sink, const OpAttr& before, const OpAttr& after) {
  if (before.default_value == after.default_value) return;
  Change& change = add(sink, kAttrDefaultChanged, after);
  set_values(change, before.default_value, after.default_value);
  if (!before.default_value) set_effect(change, kCompatible, "saved graphs all set it");
  if (!after.default_value) set_effect(change, kBreaking, "saved graphs that omit it break");
}

void judge_kept(OpSink& sink, const OpAttr& before, const OpAttr& after) {
  if (before.name != after.name) set_values(add(sink, kAttrRenamed, after), before.name, after.name);
  if (before.type != after.type)
    return set_values(add(sink, kAttrTypeChanged, after), before.type, after.type);
  judge_default(sink, before, after);
  if (std::string lost = allowed_only_by(before, after); !lost.empty())
    add(sink, kNarrowed, after).edit.before = std::move(lost);
  if (std::string gained = allowed_only_by(after, before); !gained.empty())
    add(sink, kWidened, after).edit.after = std::move(gained);
}

// Wrappers infer these from their inputs, so they have no position that a caller sees.
bool is_inferred(const OpAttr& attr, const OpDef& op) {
  return std::ranges::any_of(op.inputs, [&](const OpArgument& input) {
    return input.type_attr == attr.name || input.type_list_attr == attr.name ||
           input.number_attr == attr.name;
  });
}

void judge_order(OpSink& sink, const OpDef& before, const OpDef& after, const match::Alignment& alignment) {
  // Wrappers put required attrs before optional ones, so each group has an order of its own.
  int latest[2] = {-1, -1};
  for (std::size_t from = 0; from < before.attrs.size(); ++from) {
    const int to = alignment.successor[from];
    if (to == match::Alignment::kGone || is_inferred(before.attrs[from], before)) continue;
    int& last = latest[before.attrs[from].default_value.has_value()];
    if (to < last) {
      return set_values(add(sink, kAttrMoved, after.attrs[static_cast<std::size_t>(to)]),
                        std::to_string(from + 1), std::to_string(to + 1));
    }
    last = to;
  }
}

void judge_shown_defaults(OpSink& sink, const std::vector<ArgumentDoc>& before,
                          const std::vector<ArgumentDoc>& after) {
  std::set<std::string> names;
  for (const auto* side : {&before, &after}) {
    for (const ArgumentDoc& entry : *side) {
      if (entry.default_value) names.insert(entry.name);
    }
  }
  for (const std::string& name : names) {
    const ArgumentDoc old = entry_for(before, name);
    const ArgumentDoc now = entry_for(after, name);
    if (old.default_value == now.default_value) continue;
    Change& change = sink.add(kAttrDefaultChanged, name, Side::kAfter, now.line);
    set_values(change, old.default_value, now.default_value);
    set_effect(change, kRisky, "wrapper calls that omit it may behave differently");
  }
}

}  // namespace

Kinds op_attr_kinds() {
  return {&kAttrAdded,       &kAttrRemoved,        &kAttrRenamed, &kAttrMoved,
          &kAttrTypeChanged, &kAttrDefaultChanged, &kWidened,     &kNarrowed};
}

void judge_op_attrs(OpSink& sink) {
  const OpPair& pair = sink.pair();
  if (pair.after->def) {
    judge_shown_names(sink, kAttrRenamed, pair.before->def->attrs, pair.after->def->attrs);
    judge_shown_defaults(sink, pair.before->def->attrs, pair.after->def->attrs);
    return;
  }
  const OpDef& before = *pair.before->signature;
  const OpDef& after = *pair.after->signature;
  for (std::size_t from = 0; from < before.attrs.size(); ++from) {
    const OpAttr& old = before.attrs[from];
    if (const int to = pair.attrs.successor[from]; to != match::Alignment::kGone) {
      judge_kept(sink, old, after.attrs[static_cast<std::size_t>(to)]);
    } else {
      sink.add(kAttrRemoved, old.name, Side::kBefore, old.line).edit.before = old.name;
    }
  }
  for (std::size_t to = 0; to < after.attrs.size(); ++to) {
    if (pair.attrs.predecessor[to] != match::Alignment::kGone) continue;
    Change& change = add(sink, kAttrAdded, after.attrs[to]);
    change.edit.after = after.attrs[to].name;
    if (!after.attrs[to].default_value)
      set_effect(change, kBreaking, "it has no default, so saved graphs that use the op break");
  }
  judge_order(sink, before, after, pair.attrs);
}

}  // namespace gitapi::formats::ops
