#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gitapi/impact/code.h"
#include "gitapi/impact/release_fit.h"
#include "gitapi/model/api_format.h"
#include "gitapi/model/review.h"

// Where a user's Python code meets a change. The code is parsed and never run. Failures throw Error.
namespace gitapi::impact {

struct Rewrite {
  std::string shown;
  std::filesystem::path path;
  std::string bytes;
  std::string hunks;  // the same as a unified diff, without the lines that name the file
};

struct Question {
  const Review& review;  // with every finding, since a call is bound against all the changes to its callee
  std::vector<ListedSymbol> before;
  std::vector<ListedSymbol> after;
  std::span<const RuleInfo* const> catalogue;     // empty to give no finding that the review lacks
  std::function<bool(const Finding&)> is_wanted;  // empty for all
  // Gets each file that can be mended, and gives true where it has stored it. Empty to rewrite nothing.
  std::function<bool(const Rewrite&)> store;
};

struct Answer {
  // Those that some use meets. A finding that breaks some uses and puts others at risk is here twice, once
  // with each severity.
  std::vector<Finding> findings;
  std::vector<Use> unjudged;
  bool is_all_read = true;  // false where a whole file or cell is among those
  std::size_t files = 0;
  std::size_t mendable = 0;          // lines on which a rewrite leaves no break
  std::vector<std::string> remarks;  // for stderr
};

// Whether there are any that Python code can use.
bool has_python(const std::vector<ListedSymbol>& symbols);

Answer assess(Question question, const Code& code);

// `list` gives the symbols of the release with that index, and is called twice for each, to hold only one.
ReleaseFit fit_releases(const std::vector<std::string>& tags,
                        const std::function<std::vector<ListedSymbol>(std::size_t)>& list, const Code& code);

}  // namespace gitapi::impact
