#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/api_format.h"

// From what a user typed to the symbol that was meant.
namespace gitapi::history {

bool is_glob(const std::string& typed);

using AliasTest = std::function<bool(const std::vector<std::string>& names)>;

// The one name that is `typed` or ends in it; nothing where none does. Several throw Error, unless they are
// aliases, and then the plainest stands for them.
std::optional<std::string> unique_name(const std::string& typed, const std::vector<std::string>& names,
                                       const AliasTest& are_aliases = {});

// Whether a sorted listing has all these names for one thing.
bool name_one_thing(const std::vector<ListedSymbol>& listing, const std::vector<std::string>& names);

// "did you mean a, b?" for a name that is not among them, or how to search.
std::string hint_for(const std::string& typed, const std::vector<std::string>& names);

}  // namespace gitapi::history
