#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi {

// Which findings a user asked for. An empty list asks for all.
struct Filter {
  std::optional<Severity> least_severity;
  std::vector<std::string> kinds;    // globs, or a subject such as "param"
  std::vector<std::string> symbols;  // globs; a class or module stands for its members too
  std::vector<std::string> surfaces;
  bool stable_only = false;

  bool empty() const {
    return !least_severity && kinds.empty() && symbols.empty() && surfaces.empty() && !stable_only;
  }
};

bool kind_matches(const std::string& pattern, std::string_view kind);

// A project's name also stands for each of its targets, as "Lib" does for "Lib/net8.0".
bool surface_matches(const Naming& naming, const std::string& typed, std::string_view surface);

// A name or a glob that someone typed. A class or module stands for its members too.
class SymbolPattern {
 public:
  SymbolPattern(const Naming& naming, const std::string& typed);

  bool matches(const std::string& symbol, std::string_view surface) const;
  // Whether it names a member of the place's symbol.
  bool lies_in(const Occurrence& place) const;

 private:
  std::string typed_;
  TypedName read_;
};

// A class's members come and go with it, and get no findings of their own.
bool carries_members(const Finding& finding);

// Drops the findings and the occurrences that were not asked for.
void apply_filter(const Filter& filter, Review& review);

// Keeps the occurrences for which `keep` is true, and the findings that still have any.
void keep_occurrences(Review& review, const std::function<bool(const Finding&, const Occurrence&)>& keep);

// Takes what differs between the places of one finding, such as the constructors of sibling classes.
void take_signatures(Finding& finding, const Edit& own);

}  // namespace gitapi
