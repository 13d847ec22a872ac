#include <algorithm>

#include "gitapi/kinds/param_kinds.h"
#include "gitapi/model/text.h"
#include "python/compare/types/annotations.h"
#include "python/compare/types/type_kinds.h"

namespace gitapi::python::compare {
namespace {

// Each is compared with each.
constexpr std::size_t kMostOverloads = 100;

// The parameter of `other` that takes what the one at `at` took. Null where there is none.
const Parameter* counterpart(const Signature& own, std::size_t at, const Signature& other) {
  const Parameter& param = own.params[at];
  const auto named = std::ranges::find(other.params, param.name, &Parameter::name);
  if (named != other.params.end()) return &*named;
  const bool has_place = param.passing != Parameter::Passing::kByKeyword && at < other.params.size() &&
                         other.params[at].passing != Parameter::Passing::kByKeyword &&
                         std::ranges::count(own.params, other.params[at].name, &Parameter::name) == 0;
  return has_place ? &other.params[at] : nullptr;
}

bool any_names(const std::vector<TypedCall>& calls, const std::string& name) {
  return std::ranges::any_of(calls, [&](const TypedCall& call) {
    return std::ranges::count(call.signature->params, name, &Parameter::name) > 0;
  });
}

// Finds the overloads of one side that take the calls of an overload of the other.
class OverloadMatcher {
 public:
  OverloadMatcher(Subtyping& subtyping, const std::vector<TypedCall>& own,
                  const std::vector<TypedCall>& others, Side side)
      : subtyping_(subtyping), own_(own), others_(others), side_(side) {}

  std::vector<const TypedCall*> takers_of(const TypedCall& call, const std::string& param = {},
                                          const SharedType& narrowed = nullptr) const {
    std::vector<const TypedCall*> takers;
    for (const TypedCall& other : others_) {
      if (takes(other, call, param, narrowed)) takers.push_back(&other);
    }
    return takers;
  }

  // By one overload, or by several that share out the members of a union.
  bool is_taken(const TypedCall& call) const {
    if (!takers_of(call).empty()) return true;
    return std::ranges::any_of(call.signature->params, [&](const Parameter& param) {
      const SharedType type = call.type_of(param.name);
      if (type == nullptr) return false;
      std::vector<SharedType> cases = alternatives_of(type);
      if (type->name == "bool")
        cases = {make_type(Type::Kind::kLiteral, "True"), make_type(Type::Kind::kLiteral, "False")};
      return cases.size() > 1 && std::ranges::none_of(cases, [&](const SharedType& each) {
               return takers_of(call, param.name, each).empty();
             });
    });
  }

 private:
  // A parameter that only one side has at all is left to the rules on parameters.
  bool takes(const TypedCall& other, const TypedCall& call, const std::string& name,
             const SharedType& narrowed) const {
    std::vector<bool> is_filled(other.signature->params.size());
    for (std::size_t at = 0; at < call.signature->params.size(); ++at) {
      const Parameter& param = call.signature->params[at];
      const Parameter* taker = counterpart(*call.signature, at, *other.signature);
      if (taker == nullptr) {
        const bool is_collected = !other.signature->kwargs.empty() || !other.signature->varargs.empty();
        if (!is_collected && any_names(others_, param.name)) return false;
        continue;
      }
      is_filled[static_cast<std::size_t>(taker - other.signature->params.data())] = true;
      const SharedType given = param.name == name ? narrowed : call.type_of(param.name);
      const SharedType wanted = other.type_of(taker->name);
      if (side_ == Side::kBefore ? !subtyping_.compare(given, wanted).old_fits_new
                                 : !subtyping_.compare(wanted, given).new_fits_old)
        return false;
    }
    for (std::size_t at = 0; at < is_filled.size(); ++at) {
      const Parameter& param = other.signature->params[at];
      if (!is_filled[at] && !param.default_value && any_names(own_, param.name)) return false;
    }
    return true;
  }

  Subtyping& subtyping_;
  const std::vector<TypedCall>& own_;
  const std::vector<TypedCall>& others_;
  Side side_;
};

// Its calls break, and that has a finding of its own.
bool needs_lost_parameter(const TypedCall& call, std::span<const Change> changes) {
  return std::ranges::any_of(changes, [&](const Change& change) {
    const auto param = std::ranges::find(call.signature->params, change.edit.param, &Parameter::name);
    return change.edit.rule == &kParamRemoved && param != call.signature->params.end() &&
           !param->default_value;
  });
}

// "(key: str, ...)": what a call has to pass.
std::string overload_text(const TypedCall& call, const Symbol& symbol) {
  const bool has_receiver = symbol.in_class() && symbol.member->facts().binding != Binding::kStatic;
  std::vector<std::string> parts;
  bool has_more = !call.signature->varargs.empty() || !call.signature->kwargs.empty();
  for (std::size_t at = has_receiver ? 1 : 0; at < call.signature->params.size(); ++at) {
    const Parameter& param = call.signature->params[at];
    const SharedType type = call.type_of(param.name);
    has_more |= param.default_value.has_value();
    if (!param.default_value)
      parts.push_back(type != nullptr ? param.name + ": " + to_text(*type) : param.name);
  }
  if (has_more) parts.emplace_back("...");
  return "(" + join(parts, ", ") + ")";
}

}  // namespace

void judge_overloads(SymbolSink& sink, Subtyping& subtyping) {
  const Symbol& before = *sink.pair().before;
  const Symbol& after = *sink.pair().after;
  if (before.member->typing().overloads.empty()) return;
  const std::vector<TypedCall> old_calls = typed_calls_of(*before.member);
  const std::vector<TypedCall> new_calls = typed_calls_of(*after.member);
  if (new_calls[0].signature == nullptr || std::max(old_calls.size(), new_calls.size()) > kMostOverloads)
    return;

  const std::size_t earlier = sink.added().size();
  const OverloadMatcher forward(subtyping, old_calls, new_calls, Side::kBefore);
  for (const TypedCall& call : old_calls) {
    if (needs_lost_parameter(call, sink.added())) continue;
    const std::vector<const TypedCall*> takers = forward.takers_of(call);
    const auto keeps_result = [&](const TypedCall* taker) {
      return subtyping.compare(call.annotations->result, taker->annotations->result).new_fits_old;
    };
    if (takers.empty() && !forward.is_taken(call)) {
      sink.add_to_callable(kOverloadRemoved).edit.before = overload_text(call, before);
    } else if (!takers.empty() && std::ranges::none_of(takers, keeps_result)) {
      Change& change = sink.add_to_callable(kResultWidened);
      set_types(change, subtyping, call.annotations->result, takers[0]->annotations->result);
      change.edit.overload = overload_text(call, before);
    }
  }
  for (Change& change : sink.added().subspan(earlier)) {
    if (change.kinship.group.empty()) change.kinship.group = "overloads of " + after.member->facts().origin;
  }
  if (sink.added().size() > earlier || new_calls.size() <= old_calls.size()) return;
  const OverloadMatcher backward(subtyping, new_calls, old_calls, Side::kAfter);
  for (const TypedCall& call : new_calls) {
    if (!backward.is_taken(call))
      sink.add_to_callable(kOverloadAdded).edit.after = overload_text(call, after);
  }
}

}  // namespace gitapi::python::compare
