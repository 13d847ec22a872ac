#include "engine/trail.h"

#include <algorithm>

#include "engine/symbol_names.h"
#include "gitapi/model/text.h"

namespace gitapi::engine {

Trail::Trail(const std::string& name_or_glob) {
  if (is_glob(name_or_glob)) {
    glob_ = name_or_glob;
  } else {
    names_.insert(name_or_glob);
  }
}

bool Trail::covers(const std::string& symbol) const {
  for (std::string_view name = symbol; !name.empty(); name = parent_of(name)) {
    if (names_.contains(name) || (!glob_.empty() && glob_matches(glob_, std::string(name)))) return true;
  }
  return false;
}

std::vector<std::string> Trail::members_of(const std::string& owner) const {
  std::vector<std::string> members;
  for (auto name = names_.upper_bound(owner); name != names_.end() && name->starts_with(owner); ++name) {
    if (is_within(*name, owner)) members.push_back(*name);
  }
  return members;
}

bool Trail::may_be_in(std::string_view path) const {
  constexpr std::string_view kApiDef = "api_def_";
  std::string_view stem = parent_of(last_part(path, '/'));
  if (stem.starts_with(kApiDef)) return covers(std::string(stem.substr(kApiDef.size())));
  // A golden's file name spells the capital B as "-b".
  const auto plain = [](std::string_view name) {
    std::string text = lower_case(name);
    std::erase(text, '-');
    return text;
  };
  const std::string described = plain(stem);
  return !glob_.empty() || std::ranges::any_of(names_, [&](const std::string& name) {
    const bool is_op = parent_of(name).empty();
    return (is_op && described == "ops") || is_within(described, plain(name)) ||
           described == plain(parent_of(name));
  });
}

bool Trail::follow(const std::string& known, const std::string& other) {
  if (covers(other)) return false;
  if (covers(known)) return names_.insert(other).second;
  bool grew = false;
  for (const std::string& member : members_of(known)) {
    grew |= names_.insert(other + member.substr(known.size())).second;
  }
  return grew;
}

}  // namespace gitapi::engine
