#include "python/compare/calls/witness.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/spelling.h"

namespace gitapi::python::compare {
namespace {

// A call on an instance works for any kind of method.
Call::Target target_of(const Symbol& symbol, const Calls& calls) {
  if (!symbol.in_class()) return Call::Target::kSymbol;
  if (is_constructor_name(symbol.member->name)) return Call::Target::kOwner;
  const bool on_instance =
      calls.binding_before == Binding::kInstance || calls.binding_after == Binding::kInstance;
  return on_instance ? Call::Target::kInstance : Call::Target::kSymbol;
}

}  // namespace

Binder::Binder(const Pair& pair, bool keywords_only)
    : pair_(pair), calls_(*pair.calls), keywords_only_(keywords_only) {
  const std::optional<std::size_t> count =
      pair.after->in_class() ? operand_count(pair.after->member->name) : std::nullopt;
  if (count && bind_arguments({*count}, calls_.before, *pair.before->member->signature))
    operands_ = Arguments{*count};
}

std::size_t Binder::required() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      calls_.before.first(places()), [](const Parameter& param) { return !param.default_value; }));
}

std::size_t Binder::places() const {
  return static_cast<std::size_t>(
      std::ranges::find(calls_.before, Parameter::Passing::kByKeyword, &Parameter::passing) -
      calls_.before.begin());
}

std::string Binder::unused_keyword() const {
  std::string keyword = "other";
  const auto is_used = [&](std::span<const Parameter> params) {
    return std::ranges::count(params, keyword, &Parameter::name) > 0;
  };
  while (is_used(calls_.before) || is_used(calls_.after)) keyword += '_';
  return keyword;
}

// A call can only break by what it omits or by what it passes, so it is enough to try the extremes.
std::vector<Arguments> Binder::telling_calls() const {
  std::vector<Arguments> calls;
  const std::size_t most = std::max(calls_.before.size(), calls_.after.size()) + 1;
  for (const std::size_t count : {required(), std::size_t{0}, places(), most})
    calls.push_back(call_with(count));
  for (std::size_t i = 0, simple = calls.size(); i < simple; ++i) {
    Arguments full{calls[i].positional};
    for (std::size_t at = 0; at < calls_.before.size(); ++at) {
      // The name of a positional-only parameter goes to **kwargs.
      const bool may_name = calls_.before[at].passing == Parameter::Passing::kByPosition
                                ? !pair_.before->member->signature->kwargs.empty()
                                : at >= std::min(full.positional, places());
      if (may_name) full.keywords.push_back(calls_.before[at].name);
    }
    calls.push_back(std::move(full));
  }
  calls.push_back(call_with(required(), unused_keyword()));
  return calls;
}

Arguments Binder::call_with(std::size_t positional, const std::string& keyword) const {
  Arguments call{keywords_only_ ? 0 : positional};
  const std::size_t most = places();
  while (call.positional < most && !calls_.before[call.positional].default_value &&
         calls_.before[call.positional].passing == Parameter::Passing::kByPosition)
    ++call.positional;
  for (std::size_t i = std::min(call.positional, most); i < calls_.before.size(); ++i) {
    if (!calls_.before[i].default_value && calls_.before[i].name != keyword)
      call.keywords.push_back(calls_.before[i].name);
  }
  if (!keyword.empty()) call.keywords.push_back(keyword);
  return call;
}

bool Binder::keeps_keyword(std::size_t from) const {
  const std::string& name = calls_.before[from].name;
  return name == "_" || std::ranges::count(pair_.after->member->facts().old_keywords, name) > 0;
}

Arguments Binder::as_received(const Arguments& call) const {
  Arguments received = call;
  for (std::size_t from = 0; from < calls_.before.size() && !call.keywords.empty(); ++from) {
    if (!keeps_keyword(from) || std::erase(received.keywords, calls_.before[from].name) == 0) continue;
    if (const int to = calls_.alignment.successor[from]; to != match::Alignment::kGone)
      received.keywords.push_back(calls_.after[static_cast<std::size_t>(to)].name);
  }
  return received;
}

bool Binder::breaks(const Arguments& call) const {
  const auto before = bind_arguments(call, calls_.before, *pair_.before->member->signature);
  if (!before) return false;
  const Arguments received = as_received(call);
  const auto after = bind_arguments(received, calls_.after, *pair_.after->member->signature);
  if (!after) return true;
  for (std::size_t i = 0; i < (received.keywords == call.keywords ? before->size() : call.positional); ++i) {
    // A value that moves into or out of *args or **kwargs may well be handled as it was.
    if ((*before)[i] == kCollected || (*after)[i] == kCollected) continue;
    const auto old_at = static_cast<std::size_t>((*before)[i]);
    const auto new_at = static_cast<std::size_t>((*after)[i]);
    // No caller knows the name of an operand.
    if (operands_ && !calls_.alignment.moved[old_at]) continue;
    const bool name_matters = calls_.exact &&
                              calls_.before[old_at].passing != Parameter::Passing::kByPosition &&
                              !keeps_keyword(old_at);
    if ((name_matters || calls_.alignment.successor[old_at] != (*after)[i]) &&
        calls_.before[old_at].name != calls_.after[new_at].name)
      return true;
  }
  return false;
}

std::optional<Call> Binder::witness(const std::vector<Arguments>& calls) const {
  if (operands_) return breaks(*operands_) ? std::optional(spell(*operands_)) : std::nullopt;
  const auto call =
      std::ranges::find_if(calls, [&](const Arguments& candidate) { return breaks(candidate); });
  return call != calls.end() ? std::optional(spell(*call)) : std::nullopt;
}

Call Binder::spell(const Arguments& call) const {
  Call spelt{&kPythonSpelling, target_of(*pair_.after, calls_), {}, call.keywords};
  const std::size_t named = places();
  for (std::size_t i = 0; i < call.positional; ++i)
    spelt.positional.push_back(i < named ? calls_.before[i].name : fmt::format("arg{}", i + 1));
  return spelt;
}

}  // namespace gitapi::python::compare
