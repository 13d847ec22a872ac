#include "record/join/members.h"

#include <algorithm>
#include <array>

namespace gitapi::record {
namespace {

using python::Facts;
using python::Member;

bool is_scalar(std::string_view type) {
  constexpr std::array<std::string_view, 6> kScalars = {"NoneType", "bool", "int", "float", "str", "bytes"};
  return std::ranges::find(kScalars, type) != kScalars.end();
}

// The interpreter looks through a wrapper, and so requires even an argument that the wrapper supplies.
bool supplies_argument(const Member& live, const Member& source) {
  if (!live.signature || !source.signature) return false;
  const std::vector<Parameter>& written = source.signature->params;
  return std::ranges::any_of(live.signature->params, [&](const Parameter& param) {
    const auto found = std::ranges::find(written, param.name, &Parameter::name);
    return !param.default_value && (found == written.end() || found->default_value);
  });
}

// A None in the place of a definition stands in for it on a machine that lacks something.
bool source_tells_shape(const Member& live, const Member& source, bool in_class) {
  const Facts& facts = source.facts();
  if (facts.unsettled || facts.doubtful || facts.foreign || source.kind == Member::Kind::kAttribute)
    return false;
  if (live.kind != source.kind) return live.type == "NoneType";
  return source.kind == Member::Kind::kCallable && !has_hidden_signature(source, in_class) &&
         (!facts.decorated || supplies_argument(live, source));
}

void take_defaults(Signature& live, const Signature& source) {
  for (Parameter& param : live.params) {
    const auto written = std::ranges::find(source.params, param.name, &Parameter::name);
    if (param.default_value && written != source.params.end() &&
        written->default_value.value_or("...") != "...")
      param.default_value = written->default_value;
  }
}

// The interpreter's shape, with what only the source or a stub shows.
Member annotated(Member live, const Member& source, bool in_class) {
  const Facts& written = source.facts();
  Facts facts = live.facts();
  facts.known = python::kAllKnown;
  facts.typing = written.typing;
  facts.variants = written.variants;
  facts.overrides = written.overrides;
  facts.import = written.import;
  // A stub may spell a writable attribute as a property.
  facts.read_only = facts.read_only || (written.read_only && is_instance_state(source));
  if (!written.deprecated.empty()) facts.deprecated = written.deprecated;
  const bool is_value = live.kind == Member::Kind::kAttribute;
  // Only the import says which foreign object it is, and equal numbers are one object by accident.
  if ((facts.foreign || is_value) && !in_class && !written.origin.empty()) facts.origin = written.origin;
  if (is_value && source.kind == live.kind) {
    if (!written.value.empty()) facts.value = written.value;
    facts.set_by_init = written.set_by_init;
    // What is computed, as from the environment, may be None on one machine and text on another.
    if (is_scalar(live.type)) live.type = is_scalar(source.type) ? source.type : "";
  }
  if (live.kind == Member::Kind::kCallable && source.kind == live.kind) {
    facts.result = written.result;
    facts.old_keywords = written.old_keywords;
    facts.decorated = written.decorated;
    if (source.signature && has_hidden_signature(live, in_class)) {
      live.signature = source.signature;
      facts.forwarded = written.forwarded;
    }
    if (source.signature) take_defaults(*live.signature, *source.signature);
  }
  live.set_facts(std::move(facts));
  return live;
}

Signature without_defaults(const Member& callable) {
  Signature signature = callable.signature ? *callable.signature : Signature();
  for (Parameter& param : signature.params) param.default_value = param.default_value ? "..." : "";
  return signature;
}

Member completed(Member source, const Member& live) {
  Facts facts = source.facts();
  facts.known = python::kAllKnown;
  if (facts.deprecated.empty()) facts.deprecated = live.facts().deprecated;
  facts.abstract = facts.abstract || live.facts().abstract;
  // The interpreter takes a wrapper for what it wraps, even where it supplies an argument.
  facts.decorated =
      source.signature && !facts.forwarded && without_defaults(source) != without_defaults(live);
  source.set_facts(std::move(facts));
  return source;
}

bool is_unlisted(const Member& live, const Member& source) {
  const Facts& seen = live.facts();
  if (seen.final) return seen.unlisted;
  // To set an attribute that a foreign base has is no promise of the package's.
  return source.facts().unlisted || (seen.foreign && seen.unlisted && is_instance_state(source));
}

// Such a name is an instance's, or replaces one of `object`, or is defined under a condition that does not
// hold on this machine.
bool counts_without_interpreter(const Member& source, bool in_class) {
  const Facts& facts = source.facts();
  if (facts.unlisted && (!in_class || source.name.starts_with('_'))) return false;
  if (source.kind == Member::Kind::kModule) return facts.foreign;
  return !facts.doubtful || is_instance_state(source) || source.name == "__eq__" ||
         source.name == "__format__";
}

template <typename Visit>
void for_each_member(const python::Namespace* space, Visit visit) {
  if (space == nullptr) return;
  for (const auto* members : {&space->members, &space->unlisted_members}) {
    for (const python::PlacedMember& placed : *members) visit(*placed.member);
  }
}

}  // namespace

JoinedMembers join_members(const python::Namespace* live, const python::Namespace* source) {
  const bool in_class = (live != nullptr ? live : source)->body == python::Namespace::Body::kClass;
  JoinedMembers joined;
  for_each_member(live, [&](const Member& seen) {
    const python::PlacedMember* written = source != nullptr ? source->find_reachable(seen.name) : nullptr;
    Member member = written == nullptr ? seen
                    : source_tells_shape(seen, *written->member, in_class)
                        ? completed(*written->member, seen)
                        : annotated(seen, *written->member, in_class);
    Facts facts = member.facts();
    if (written != nullptr) facts.unlisted = is_unlisted(seen, *written->member);
    facts.final = written != nullptr && written->member->facts().final;
    member.set_facts(std::move(facts));
    joined[seen.name] = {std::move(member), seen.facts().see};
  });
  // A class that hides a module of its name stands for both, and the module is no class.
  if (source != nullptr && !in_class && source->body == python::Namespace::Body::kClass) return joined;
  for_each_member(source, [&](const Member& written) {
    if (joined.contains(written.name) || !counts_without_interpreter(written, in_class)) return;
    Facts facts = written.facts();
    facts.conditional = live != nullptr && !is_instance_state(written) && !written.name.starts_with('_');
    (joined[written.name].member = written).set_facts(std::move(facts));
  });
  return joined;
}

}  // namespace gitapi::record
