#include "gitapi/history/symbol_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::history {
namespace {

constexpr std::size_t kSuggestions = 5;

// The shortest names are the likeliest.
std::string some_of(std::vector<std::string> names) {
  std::ranges::stable_sort(names, {}, &std::string::size);
  names.resize(std::min(names.size(), kSuggestions));
  return join(names, ", ");
}

// Equal for the names of one thing; empty where the listing cannot tell.
std::string identity_of(const std::vector<ListedSymbol>& listing, std::string_view name) {
  const auto find = [&](std::string_view symbol) -> const ListedSymbol* {
    const auto listed = std::ranges::lower_bound(listing, symbol, {}, &ListedSymbol::symbol);
    return listed != listing.end() && listed->symbol == symbol ? &*listed : nullptr;
  };
  if (const ListedSymbol* owner = find(parent_of(name));
      owner != nullptr && owner->subject == Subject::kClass) {
    const std::string owners = identity_of(listing, owner->symbol);
    return owners.empty() ? "" : fmt::format("{}.{}", owners, last_part(name));
  }
  const ListedSymbol* listed = find(name);
  return listed != nullptr ? listed->alias_key : "";
}

}  // namespace

bool name_one_thing(const std::vector<ListedSymbol>& listing, const std::vector<std::string>& names) {
  const std::string first = identity_of(listing, names.front());
  return !first.empty() && std::ranges::all_of(names, [&](const std::string& name) {
    return identity_of(listing, name) == first;
  });
}

bool is_glob(const std::string& typed) { return typed.find_first_of("*?[") != std::string::npos; }

std::optional<std::string> unique_name(const std::string& typed, const std::vector<std::string>& names,
                                       const AliasTest& are_aliases) {
  if (std::ranges::find(names, typed) != names.end()) return typed;
  const std::string ending = '.' + typed;
  std::vector<std::string> matches;
  std::ranges::copy_if(names, std::back_inserter(matches),
                       [&](const std::string& name) { return name.ends_with(ending); });
  if (matches.empty()) return std::nullopt;
  if (matches.size() == 1 || (are_aliases && are_aliases(matches)))
    return *std::ranges::min_element(matches, is_plainer_name);
  throw Error(fmt::format("{} symbols end in '{}'; name one, such as {}, or all with '*{}'", matches.size(),
                          typed, some_of(matches), ending));
}

std::string hint_for(const std::string& typed, const std::vector<std::string>& names) {
  if (is_glob(typed)) return "a glob covers the whole name, as in '*name*'";
  std::vector<std::string> near = nearest(typed, names, kSuggestions);
  if (near.empty()) {
    // The right last name in the wrong module, or a slip in the last name alone.
    std::vector<std::string> last_names;
    last_names.reserve(names.size());
    for (const std::string& name : names) last_names.emplace_back(last_part(name));
    for (const std::string& last_name : nearest(last_part(typed), last_names)) {
      std::ranges::copy_if(names, std::back_inserter(near),
                           [&](const std::string& name) { return last_part(name) == last_name; });
    }
    near = {some_of(near)};
  }
  const std::string hint = join(near, ", ");
  return hint.empty() ? "a glob such as '*name*' searches for one" : "did you mean " + hint + "?";
}

}  // namespace gitapi::history
