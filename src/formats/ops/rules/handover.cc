// A language keeps one name for an op, and points it at each new version in turn.
#include <algorithm>
#include <map>
#include <tuple>

#include "formats/ops/rules/subjects.h"

namespace gitapi::formats::ops {
namespace {

// A fixed type may become an attr, which takes that type among others.
bool takes_the_place_of(const OpArgument& now, const OpArgument& was) {
  const auto shape = [](const OpArgument& each) {
    return std::tuple(each.number_attr.empty() && each.type_list_attr.empty(), each.is_ref);
  };
  return shape(now) == shape(was) && (now.type.empty() || now.type == was.type);
}

// Callers pass inputs by position, so only a name that has moved matters.
bool are_same_inputs(const std::vector<OpArgument>& was, const std::vector<OpArgument>& now) {
  return std::ranges::equal(was, now, [&](const OpArgument& old, const OpArgument& next) {
    return takes_the_place_of(next, old) &&
           (old.name == next.name || std::ranges::count(now, old.name, &OpArgument::name) == 0);
  });
}

bool are_same_outputs(const std::vector<OpArgument>& was, const std::vector<OpArgument>& now) {
  return std::ranges::equal(was, now, [](const OpArgument& old, const OpArgument& next) {
    return takes_the_place_of(next, old) && old.name == next.name;
  });
}

// Its wrapper infers those that an input's type or length gives.
bool is_passed(const OpDef& op, const OpAttr& attr) {
  return std::ranges::none_of(op.inputs, [&](const OpArgument& input) {
    return attr.name == input.type_attr || attr.name == input.type_list_attr ||
           attr.name == input.number_attr;
  });
}

bool has_attr(const OpDef& op, const OpAttr& attr) {
  return std::ranges::any_of(
      op.attrs, [&](const OpAttr& own) { return own.name == attr.name && own.type == attr.type; });
}

}  // namespace

std::string_view harm_of(const Handover& handover, Audience& audience) {
  const OpState& giver = *handover.giver->before;
  const OpState& taker = *handover.taker->after;
  const std::optional<OpDef> was = audience.signature_of(Side::kBefore, giver.name, giver.file);
  const std::optional<OpDef> now =
      was ? audience.signature_of(Side::kAfter, taker.name, taker.file) : std::nullopt;
  if (!was || !now) return {};
  if (!are_same_inputs(was->inputs, now->inputs)) return "that op has other inputs, so calls break";
  if (!are_same_outputs(was->outputs, now->outputs))
    return "that op has other outputs, so code that reads them breaks";
  const auto is_lost = [&](const OpAttr& attr) { return is_passed(*was, attr) && !has_attr(*now, attr); };
  const auto is_demanded = [&](const OpAttr& attr) {
    return is_passed(*now, attr) && !attr.default_value && !has_attr(*was, attr);
  };
  if (std::ranges::any_of(was->attrs, is_lost) || std::ranges::any_of(now->attrs, is_demanded))
    return "that op takes other attrs, so calls break";
  return {};
}

std::vector<Handover> find_handovers(const std::vector<OpPair>& pairs) {
  const auto only_on = [](const OpPair& pair, const std::optional<OpState>& side,
                          const std::optional<OpState>& other) {
    const bool in_python = pair.source == OpPair::Source::kPython;
    if (!side || !side->is_visible()) return std::vector<Endpoint>();
    std::vector<Endpoint> endpoints = endpoints_of(*side->def, in_python);
    if (!other || !other->is_visible()) return endpoints;
    for (const Endpoint& kept : endpoints_of(*other->def, in_python))
      std::erase_if(endpoints, [&](const Endpoint& endpoint) { return endpoint.name == kept.name; });
    return endpoints;
  };
  std::map<std::pair<std::string_view, std::string>, const OpPair*> lost;
  for (const OpPair& pair : pairs) {
    for (Endpoint& endpoint : only_on(pair, pair.before, pair.after))
      lost.try_emplace({pair.surface, std::move(endpoint.name)}, &pair);
  }
  std::vector<Handover> handovers;
  if (lost.empty()) return handovers;
  for (const OpPair& pair : pairs) {
    for (Endpoint& endpoint : only_on(pair, pair.after, pair.before)) {
      const auto giver = lost.find({pair.surface, endpoint.name});
      if (giver != lost.end() &&
          without_version(giver->second->before->name) == without_version(pair.after->name))
        handovers.push_back({giver->second, &pair, std::move(endpoint)});
    }
  }
  return handovers;
}

}  // namespace gitapi::formats::ops
