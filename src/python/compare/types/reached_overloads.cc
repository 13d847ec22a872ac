// Nobody relies on the result of an overload that is only for calls that could not be made before.
#include <algorithm>

#include "python/compare/types/annotations.h"

namespace gitapi::python::compare {
namespace {

bool had_place_for(const std::vector<TypedCall>& old_calls, const Parameter& param, std::size_t at) {
  return std::ranges::any_of(old_calls, [&](const TypedCall& old) {
    if (old.signature == nullptr || !old.signature->kwargs.empty() || !old.signature->varargs.empty())
      return true;
    const std::vector<Parameter>& params = old.signature->params;
    return std::ranges::count(params, param.name, &Parameter::name) > 0 ||
           (param.passing != Parameter::Passing::kByKeyword && at < params.size() &&
            params[at].passing != Parameter::Passing::kByKeyword);
  });
}

// No value of the old API is one: the class is new, is no protocol, and only new classes extend it.
bool is_new_class(const Type& type, Context& context) {
  PublicClasses& classes = context.classes;
  const Namespace* own =
      type.kind == Type::Kind::kClass ? classes.find_any(Side::kAfter, type.name) : nullptr;
  if (own == nullptr || own->traits().sort != Traits::Sort::kPlain) return false;
  const auto was_there = [&](const Held& now) {
    const auto is_same = [&](const Held& old) {
      return classes.has_become(old->implementation(), now->implementation());
    };
    return std::ranges::count(now->lineage, type.name) > 0 &&
           std::ranges::any_of(context.surface().before.changed, is_same);
  };
  return classes.find_any(Side::kBefore, type.name) == nullptr &&
         std::ranges::none_of(context.surface().after.changed, was_there);
}

bool takes_only_new_calls(const TypedCall& call, const std::vector<TypedCall>& old_calls, Context& context,
                          Subtyping& subtyping) {
  const auto overlaps = [&](const SharedType& before, const SharedType& after) {
    if (before == nullptr || after == nullptr) return true;
    return std::ranges::any_of(alternatives_of(after), [&](const SharedType& now) {
      const auto meets = [&](const SharedType& was) {
        const Fit fit = subtyping.compare(was, now);
        return fit.old_fits_new || (fit.new_fits_old && !is_new_class(*now, context));
      };
      return std::ranges::any_of(alternatives_of(before), meets);
    });
  };
  for (std::size_t at = 0; at < call.signature->params.size(); ++at) {
    const Parameter& param = call.signature->params[at];
    if (!param.default_value && (!had_place_for(old_calls, param, at) ||
                                 !overlaps(param_type(old_calls, param.name), call.type_of(param.name))))
      return true;
  }
  return false;
}

bool is_known_class(const SharedType& type) {
  return type->kind != Type::Kind::kAny && type->kind != Type::Kind::kOpaque &&
         type->kind != Type::Kind::kVariable;
}

// Whether it takes each parameter of `old` as that did, and asks for no other.
bool takes_all_of(const TypedCall& old, const TypedCall& call, Subtyping& subtyping) {
  if (old.signature == nullptr) return false;
  const Signature& was = *old.signature;
  const Signature& now = *call.signature;
  const auto is_kept = [&](const Parameter& param) {
    const auto kept = std::ranges::find(now.params, param.name, &Parameter::name);
    if (kept == now.params.end() || kept->passing != param.passing ||
        (param.default_value && !kept->default_value))
      return false;
    const SharedType given = old.type_of(param.name);
    const SharedType wanted = call.type_of(param.name);
    // An argument of unknown type fits this overload, and may yet be meant for a later one.
    return wanted == nullptr || is_equal(given, wanted) ||
           (given != nullptr && std::ranges::all_of(alternatives_of(given), is_known_class) &&
            std::ranges::all_of(alternatives_of(wanted), is_known_class) &&
            subtyping.compare(given, wanted).old_fits_new);
  };
  const auto is_spare = [&](const Parameter& param) {
    return param.default_value || std::ranges::count(was.params, param.name, &Parameter::name) > 0;
  };
  return was.varargs.empty() && was.kwargs.empty() && std::ranges::all_of(was.params, is_kept) &&
         std::ranges::all_of(now.params, is_spare);
}

bool has_twins(const std::vector<TypedCall>& calls) {
  const auto are_twins = [](const TypedCall& a, const TypedCall& b) {
    const auto has_same_type = [&](const Parameter& param) {
      return is_equal(a.type_of(param.name), b.type_of(param.name));
    };
    return *a.signature == *b.signature && std::ranges::all_of(a.signature->params, has_same_type);
  };
  return std::ranges::adjacent_find(calls, are_twins) != calls.end();
}

}  // namespace

std::vector<TypedCall> reached_by(const std::vector<TypedCall>& old_calls, const Member& callable,
                                  Context& context, Subtyping& subtyping) {
  std::vector<TypedCall> all = typed_calls_of(callable);
  if (all.size() <= old_calls.size()) return all;
  std::vector<TypedCall> calls = all;
  std::erase_if(calls, [&](const TypedCall& call) {
    return takes_only_new_calls(call, old_calls, context, subtyping);
  });
  // The first overload that takes a call wins, unless the type of `self` chooses.
  if (has_twins(calls)) return calls;
  auto end = calls.begin();
  for (const TypedCall& old : old_calls) {
    const auto taker = std::ranges::find_if(
        calls, [&](const TypedCall& call) { return takes_all_of(old, call, subtyping); });
    end = std::max(end, taker != calls.end() ? taker + 1 : taker);
  }
  calls.erase(end, calls.end());
  return calls.empty() ? all : calls;
}

}  // namespace gitapi::python::compare
