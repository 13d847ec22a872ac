#include "history/trail.h"

#include <algorithm>

#include "gitapi/formats/table.h"
#include "gitapi/history/symbol_names.h"
#include "gitapi/model/text.h"

namespace gitapi::history {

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

bool Trail::may_be_in(const Filing& filing, std::string_view file_name) const {
  const FolderFiling* named = filing.by_folder();
  return named == nullptr || std::ranges::any_of(names_, [&](const std::string& name) {
           return named->may_mention(file_name, name);
         });
}

bool Trail::is_named_by(std::string_view path) const {
  const Filing* any = formats::filing_of(path);
  const FolderFiling* filing = any != nullptr ? any->by_folder() : nullptr;
  if (filing == nullptr) return true;
  const std::string_view file_name = last_part(path, '/');
  if (const std::string_view symbol = filing->promised_symbol(file_name); !symbol.empty())
    return covers(std::string(symbol));
  return !glob_.empty() || std::ranges::any_of(names_, [&](const std::string& name) {
    return filing->is_named_for(file_name, name);
  });
}

bool Trail::add(const Trail& other) {
  const std::size_t known = names_.size();
  names_.insert(other.names_.begin(), other.names_.end());
  return names_.size() > known;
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

}  // namespace gitapi::history
