#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_format.h"
#include "gitapi/model/source_filing.h"
#include "gitapi/model/source_format.h"

namespace gitapi::formats {

// Every format, in the order in which they judge. Plain ones take no short cuts: tests compare with them.
Formats make_formats(bool plain);

// The format that reads source, which judges last, and where its files lie under a policy.
struct Source {
  std::unique_ptr<const SourceFiling> filing;
  std::unique_ptr<const SourceFormat> format;
};
Source make_source(const PythonScope& scope, bool plain, bool keeps_models = false);
// For code that stays while nothing reads its API any more.
const RuleInfo& untracked_rule();

// Every kind.
const std::vector<const RuleInfo*>& catalogue();
// Null where there is no such kind.
const RuleInfo* find_rule(std::string_view kind);

const std::vector<const Filing*>& filings();
// The first that may hold a file at this path; null where none may.
const Filing* filing_of(std::string_view path);
// Whether any format may look at a file, which a snapshot must then hold.
bool may_be_api_file(std::string_view path);

// Whether only its name tells something.
bool counts_by_name(std::string_view path);
// Whether it is source that cannot be part of any of these top packages.
bool is_source_outside(std::string_view path, const std::vector<std::string>& packages);

// Two lone files are two versions of one, whatever they are called. This is a name under which both are read.
std::string shared_file_name(std::string_view before, std::string_view after);

}  // namespace gitapi::formats
