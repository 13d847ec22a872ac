#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_format.h"

namespace gitapi::formats {

// Every format, in the order in which they judge. Plain ones take no short cuts: tests compare with them.
Formats make_formats(bool plain);

// Every kind. Those of ops come last.
const std::vector<const RuleInfo*>& catalogue();
// Null where there is no such kind.
const RuleInfo* find_rule(std::string_view kind);

const std::vector<const Filing*>& filings();
// The first that may hold a file at this path; null where none may.
const Filing* filing_of(std::string_view path);
// Whether any format may look at a file, which a snapshot must then hold.
bool may_be_api_file(std::string_view path);

// Two lone files are two versions of one, whatever they are called. This is a name under which both are read.
std::string shared_file_name(std::string_view before, std::string_view after);

}  // namespace gitapi::formats
