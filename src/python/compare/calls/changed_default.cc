// Whether calls that omit a parameter notice its new default.
#include "gitapi/python/api/literals.h"
#include "python/compare/calls/default_value.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

// One side's default, with what its source shows.
struct Default {
  std::string value;
  std::string name;      // under which it is written
  std::string fallback;  // what the body puts in its place

  bool stands_for(const std::string& other) const {
    // Callers may also pass a literal or an enum's member, which would now mean another.
    const bool is_marker = value == "None" || value.starts_with('<') || is_sentinel(value);
    return is_marker && !fallback.empty() && fallback != "..." && other != "..." &&
           same_source_default(fallback, other, true);
  }
};

Default default_of(const Symbol& function, const Parameter& param, PythonApi& api) {
  BodyEvidence body = body_of(function, api).value_or(BodyEvidence());
  return {param.default_value.value_or(""), std::move(body.default_names[param.name]),
          std::move(body.fallbacks[param.name])};
}

std::string_view why_source_is_alike(const Default& before, const Default& after) {
  if (after.stands_for(before.value)) return "its body supplies the old value";
  if (before.stands_for(after.value)) return "its body supplied that value before";
  // One side shows no more of the constant than its name.
  const std::string unknown = "<" + before.name + ">";
  const bool is_same_name = !before.name.empty() && before.name == after.name;
  return is_same_name && (before.value == unknown || after.value == unknown) ? "both name the same constant"
                                                                             : "";
}

// A function's options get one sentinel together, and a flag gives way to an enum in all that take it.
std::string group_of_default(const Symbol& function, const std::string& before, const std::string& after) {
  if (after == "None" || is_sentinel(after))
    return "defaults of " + function.member->facts().origin + " " + after;
  const std::optional<EnumMember> member = enum_member(after);
  return member && !enum_member(before) ? "defaults from " + std::string(member->type) : "";
}

}  // namespace

void weigh_default(SymbolSink& sink, const Parameter& before, const Parameter& after, Change& change) {
  const ApiSurface& surface = sink.context().surface();
  const Symbol& function = *sink.pair().after;
  const Default was = default_of(*sink.pair().before, before, *surface.before.api);
  const Default now = default_of(function, after, *surface.after.api);
  std::string_view reason = why_source_is_alike(was, now);
  if (reason.empty()) reason = why_default_is_alike(function.name, was.value, now.value);
  if (!reason.empty()) return set_effect(change, Severity::kCompatible, reason);
  if (function.known().traits) change.kinship.group = group_of_default(function, was.value, now.value);
}

}  // namespace gitapi::python::compare
