#include <algorithm>
#include <set>

#include "gitapi/match/words.h"
#include "python/compare/pair/pair.h"

namespace gitapi::python::compare {
namespace {

bool names_parameter(std::span<const Parameter> params, std::string_view name) {
  return std::ranges::count(params, name, &Parameter::name) > 0;
}

bool may_be_rename(const Calls& calls, std::string_view from, std::string_view to) {
  return names_parameter(calls.before, from) && !names_parameter(calls.after, from) &&
         names_parameter(calls.after, to) && !names_parameter(calls.before, to);
}

// Whether one name has gone and another has come.
bool trades_names(const Pair& pair) {
  if (!pair.calls || pair.calls->rewritten) return false;
  const auto has_own = [](std::span<const Parameter> params, std::span<const Parameter> others) {
    return std::ranges::any_of(params,
                               [&](const Parameter& param) { return !names_parameter(others, param.name); });
  };
  return has_own(pair.calls->before, pair.calls->after) && has_own(pair.calls->after, pair.calls->before);
}

Renames renames_by_body(const Pair& pair, const ApiSurface& surface) {
  const std::optional<BodyEvidence> before = body_of(*pair.before, *surface.before.api);
  if (!before || before->digest == 0 || !before->unique) return {};
  const std::optional<BodyEvidence> after = body_of(*pair.after, *surface.after.api);
  if (!after || !after->unique || after->digest != before->digest ||
      after->params.size() != before->params.size())
    return {};
  Renames renames;
  for (std::size_t i = 0; i < before->params.size(); ++i) {
    if (may_be_rename(*pair.calls, before->params[i], after->params[i]))
      renames.emplace(before->params[i], after->params[i]);
  }
  return renames;
}

using NamePairs = std::set<std::pair<std::string_view, std::string_view>>;

NamePairs renames_found(std::span<const Pair* const> pairs) {
  NamePairs found;
  for (const Pair* pair : pairs) {
    const Calls& calls = *pair->calls;
    for (std::size_t from = 0; from < calls.before.size(); ++from) {
      const int to = calls.alignment.successor[from];
      if (to != match::Alignment::kGone)
        found.emplace(calls.before[from].name, calls.after[static_cast<std::size_t>(to)].name);
    }
  }
  return found;
}

// Of parameters that keep their place.
void add_renames_in_place(const Pair& pair, const NamePairs& elsewhere, std::string_view message,
                          Renames& renames) {
  const Calls& calls = *pair.calls;
  for (std::size_t at = 0; at < std::min(calls.before.size(), calls.after.size()); ++at) {
    const std::string& from = calls.before[at].name;
    const std::string& to = calls.after[at].name;
    if (calls.alignment.successor[at] != match::Alignment::kGone ||
        calls.alignment.predecessor[at] != match::Alignment::kGone)
      continue;
    if (std::ranges::count(pair.after->member->facts().old_keywords, from) > 0 ||
        (elsewhere.contains({from, to}) && match::mentions(message, from) && match::mentions(message, to)))
      renames.emplace(from, to);
  }
}

}  // namespace

std::optional<BodyEvidence> body_of(const Symbol& symbol, PythonApi& api) {
  if (symbol.placed == nullptr || symbol.kind() != Member::Kind::kCallable) return std::nullopt;
  return api.body_of(*symbol.placed->member);
}

void link_parameters(std::span<Pair> pairs, const ApiSurface& surface, const Hints& hints) {
  std::vector<Pair*> open;
  for (Pair& pair : pairs) {
    if (trades_names(pair)) open.push_back(&pair);
  }
  const NamePairs elsewhere = renames_found(open);
  for (Pair* pair : open) {
    const Renames proven = renames_by_body(*pair, surface);
    Renames renames = proven;
    add_renames_in_place(*pair, elsewhere, hints.commit_message, renames);
    if (renames.empty()) continue;
    pair->calls = align_calls(*pair->before, *pair->after, renames);
    for (const auto& [from, to] : proven) pair->calls->proven.push_back(from);
  }
}

}  // namespace gitapi::python::compare
