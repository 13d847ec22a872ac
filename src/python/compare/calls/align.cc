#include <algorithm>
#include <set>
#include <unordered_map>

#include "gitapi/python/api/operators.h"
#include "python/compare/pair/pair.h"

namespace gitapi::python::compare {
namespace {

std::vector<match::Slot> slots_of(std::span<const Parameter> params) {
  std::vector<match::Slot> slots;
  slots.reserve(params.size());
  for (const Parameter& param : params)
    slots.push_back({param.name, param.default_value ? "=" + *param.default_value : ""});
  return slots;
}

using ParameterPlaces = std::unordered_map<std::string_view, std::size_t>;

ParameterPlaces places_of(std::span<const Parameter> params) {
  ParameterPlaces places;
  for (std::size_t i = 0; i < params.size(); ++i) places.emplace(params[i].name, i);
  return places;
}

match::Alignment align_by_name(std::span<const Parameter> before, std::span<const Parameter> after) {
  constexpr int kNone = match::Alignment::kGone;
  match::Alignment alignment{std::vector(before.size(), kNone), std::vector(after.size(), kNone),
                             std::vector<bool>(before.size())};
  const ParameterPlaces places = places_of(after);
  for (std::size_t from = 0; from < before.size(); ++from) {
    const auto to = places.find(before[from].name);
    if (to == places.end()) continue;
    alignment.successor[from] = static_cast<int>(to->second);
    alignment.predecessor[to->second] = static_cast<int>(from);
  }
  return alignment;
}

std::size_t count_edits(const Calls& calls) {
  auto edits =
      static_cast<std::size_t>(std::ranges::count(calls.alignment.predecessor, match::Alignment::kGone));
  for (std::size_t from = 0; from < calls.before.size(); ++from) {
    const int to = calls.alignment.successor[from];
    if (to == match::Alignment::kGone || calls.alignment.moved[from] ||
        calls.before[from] != calls.after[static_cast<std::size_t>(to)])
      ++edits;
  }
  return edits;
}

// Parameters that are passed by position on both sides are aligned in order, and the rest by name alone.
match::Alignment align_exactly(std::span<const Parameter> before, std::span<const Parameter> after) {
  using enum Parameter::Passing;
  const ParameterPlaces old_places = places_of(before);
  const ParameterPlaces new_places = places_of(after);
  std::vector<match::Slot> slots[2] = {slots_of(before), slots_of(after)};
  // No caller knows the name of a positional-only parameter.
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (before[i].passing == kByPosition && after[i].passing != kByKeyword &&
        !new_places.contains(before[i].name) && !old_places.contains(after[i].name))
      slots[0][i].name = after[i].name;
  }
  std::set<std::string_view> keyword_only;
  for (const std::span<const Parameter> params : {before, after}) {
    for (const Parameter& param : params) {
      if (param.passing == kByKeyword) keyword_only.insert(param.name);
    }
  }
  constexpr int kNone = match::Alignment::kGone;
  match::Alignment whole{std::vector(before.size(), kNone), std::vector(after.size(), kNone),
                         std::vector<bool>(before.size())};
  for (const bool ordered : {true, false}) {
    std::vector<match::Slot> chosen[2];
    std::vector<std::size_t> places[2];
    for (const std::size_t side : {0U, 1U}) {
      for (std::size_t i = 0; i < slots[side].size(); ++i) {
        if (keyword_only.contains(slots[side][i].name) == ordered) continue;
        chosen[side].push_back(slots[side][i]);
        places[side].push_back(i);
      }
    }
    const match::Alignment part = match::align(chosen[0], chosen[1], ordered);
    for (std::size_t i = 0; i < places[0].size(); ++i) {
      if (part.successor[i] == kNone) continue;
      const std::size_t from = places[0][i];
      const std::size_t to = places[1][static_cast<std::size_t>(part.successor[i])];
      whole.successor[from] = static_cast<int>(to);
      whole.predecessor[to] = static_cast<int>(from);
      whole.moved[from] = part.moved[i];
    }
  }
  return whole;
}

// One side's view of a method's first parameter.
struct Receiver {
  explicit Receiver(const Symbol& symbol)
      : params(symbol.member->signature->params),
        stated(symbol.member->facts().binding != Binding::kUnknown),
        present(symbol.in_class() && has_receiver(*symbol.member)),
        binding(symbol.in_class() ? binding_of(*symbol.member) : Binding::kUnknown) {
    const bool may_hide_one = params.empty() && !symbol.member->signature->varargs.empty();
    if (symbol.in_class() && binding == Binding::kUnknown && !may_hide_one &&
        !is_special_name(symbol.member->name))
      binding = Binding::kStatic;
  }

  // Where the golden does not state the kind of method, the other side may tell more than names do.
  void learn_from(const Receiver& other) {
    if (stated || params.empty() || other.params.empty()) return;
    const std::string& first = params[0].name;
    const bool is_other_parameter = std::ranges::count(other.params.subspan(1), first, &Parameter::name) > 0;
    const bool renamed =
        !present && other.present && params.size() == other.params.size() && !is_other_parameter;
    if (first == other.params[0].name || renamed) {
      present = other.present;
      binding = other.binding;
    } else if (other.present && params.size() + 1 == other.params.size() && first == other.params[1].name &&
               first != "self" && first != "cls") {
      present = false;  // a decorator has hidden the receiver of a special method
    }
  }

  std::span<const Parameter> passed() const { return params.subspan(present ? 1 : 0); }

  std::span<const Parameter> params;
  bool stated;
  bool present;
  Binding binding;
};

}  // namespace

std::optional<Calls> align_calls(const Symbol& before, const Symbol& after, const Renames& renames) {
  if (before.member == nullptr || after.member == nullptr) return std::nullopt;
  if (!before.member->signature || !after.member->signature) return std::nullopt;
  Receiver was(before);
  Receiver now(after);
  if (before.in_class() && after.in_class()) {
    was.learn_from(now);
    now.learn_from(was);
  }
  Calls calls{.before = was.passed(),
              .after = now.passed(),
              .exact = (before.known() & after.known()).calls,
              .binding_before = was.binding,
              .binding_after = now.binding};
  // The search for renames takes time in the square of the names that differ.
  if (calls.before.size() + calls.after.size() > kMostParameterEdits) {
    calls.alignment = align_by_name(calls.before, calls.after);
    calls.rewritten = count_edits(calls) > kMostParameterEdits;
    if (calls.rewritten) return calls;
  }
  const auto has_marked = [](std::span<const Parameter> params) {
    return !params.empty() && params.back().passing == Parameter::Passing::kByKeyword;
  };
  std::vector<Parameter> renamed;
  if (!renames.empty()) renamed.assign(calls.before.begin(), calls.before.end());
  for (Parameter& param : renamed) {
    if (const auto found = renames.find(param.name); found != renames.end()) param.name = found->second;
  }
  const std::span<const Parameter> old_params = renames.empty() ? calls.before : renamed;
  calls.alignment = calls.exact || has_marked(calls.before) || has_marked(calls.after)
                        ? align_exactly(old_params, calls.after)
                        : match::align(slots_of(old_params), slots_of(calls.after), true);
  calls.rewritten = count_edits(calls) > kMostParameterEdits;
  if (calls.rewritten) calls.alignment = align_by_name(calls.before, calls.after);
  return calls;
}

}  // namespace gitapi::python::compare
