#include <fmt/format.h>

#include <array>

#include "gitapi/kinds/numbered_kinds.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

using enum Severity;

constexpr auto kDeprecations = std::to_array<std::string_view>({"deprecated: true", "deprecated: false"});
// These change the code that protoc writes for JavaScript and C++, and nothing on the wire.
constexpr auto kHarmlessOptions = std::to_array<std::string_view>(
    {"deprecated: true", "deprecated: false", "jstype: JS_NORMAL", "jstype: JS_STRING", "jstype: JS_NUMBER",
     "ctype: STRING_PIECE", "ctype: STRING", "ctype: CORD"});

bool is_required(const Member& field) { return field.facts().required; }

std::string declaration(const Member& member) {
  const std::string text = fmt::format("{} = {}", member.type, *member.number);
  return member.facts().options.empty() ? text : fmt::format("{} [{}]", text, member.facts().options);
}

std::string without(std::string options, std::span<const std::string_view> marks) {
  for (const std::string_view mark : marks) {
    if (const auto at = options.find(mark); at != std::string::npos) options.erase(at, mark.size());
  }
  std::erase(options, ' ');
  return options;
}

bool is_deprecated(const Member& field) {
  return field.facts().options.find(kDeprecations[0]) != std::string::npos;
}

void judge_declaration(SymbolSink& sink, const NumberedKinds& subject, const Member& before,
                       const Member& after) {
  // A class-style golden records only names.
  if (!before.number || !after.number || declaration(before) == declaration(after)) return;
  const auto differ_only_in = [&](std::span<const std::string_view> marks) {
    return without(before.facts().options, marks) == without(after.facts().options, marks);
  };
  const bool is_same_on_wire = before.type == after.type && before.number == after.number;
  if (is_same_on_wire && differ_only_in(kDeprecations))
    return judge_deprecation(sink, is_deprecated(before), is_deprecated(after));
  Change& change = sink.add(subject.changed);
  set_values(change, declaration(before), declaration(after));
  if (is_required(before) || is_required(after)) sink.charge_to_owner(change);
  if (!is_same_on_wire) return;
  if (differ_only_in(kHarmlessOptions)) {
    set_effect(change, kCompatible, "that option means nothing in Python");
  } else {
    set_effect(change, kRisky, "its options changed, which may affect how it is encoded");
  }
}

}  // namespace

Kinds field_kinds() {
  Kinds kinds;
  for (const NumberedKinds* subject : {&kField, &kEnumValue}) {
    kinds.insert(kinds.end(), {&subject->added, &subject->removed, &subject->renamed, &subject->changed});
  }
  return kinds;
}

void judge_field(SymbolSink& sink) {
  const Pair& pair = sink.pair();
  const NumberedKinds& subject =
      (pair.after ? pair.after : pair.before)->kind() == Member::Kind::kField ? kField : kEnumValue;
  if (!pair.before || !pair.after) {
    Change& change = sink.add(pair.after ? subject.added : subject.removed);
    if (pair.after && is_required(*pair.after->member)) {
      set_effect(change, kBreaking,
                 "it is required, so messages without it can no longer be written or parsed");
      change.edit.advice = "Set it in every message.";
    }
    // Every user of the message has to set a required field.
    if (is_required(*(pair.after ? pair.after : pair.before)->member)) sink.charge_to_owner(change);
    return;
  }
  if (!pair.evidence.empty()) {
    Change& change = sink.add(subject.renamed);
    change.place.from = pair.before->name;
    change.edit.evidence = pair.evidence;
    if (is_required(*pair.before->member)) sink.charge_to_owner(change);
  }
  judge_declaration(sink, subject, *pair.before->member, *pair.after->member);
}

}  // namespace gitapi::python::compare
