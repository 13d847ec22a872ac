#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "gitapi/model/review.h"
#include "impact/fix/fix.h"

namespace gitapi::impact {

struct Symbol;

// One finding that meets one use.
struct Hit {
  const Finding* finding = nullptr;
  Severity severity = Severity::kRisky;  // for this use
  std::string advice;
  bool is_mended = false;
  std::string origin;      // a moved symbol whose import or alias mends it; empty where only its own fix can
  bool is_stored = false;  // what mends it is in the file
};

// What a change does to one use.
struct UseVerdict {
  std::vector<Hit> hits;
  std::string unjudged;    // why more may happen
  std::string off_record;  // a name that it uses and this surface does not record
  // Removed members that it may mean, though it is not known whose member it asks for.
  std::vector<const Symbol*> suspects;
  Fix fix;
  // Moved symbols, by their old names: those that it spells out and other uses may get from it, and those
  // that it gets from an import, an alias or an instance.
  std::vector<std::string> gives;
  std::vector<std::string> gets;
  bool crosses_files = false;
  bool may_differ = false;  // a call that is out of sight may meet a changed default

  // Once all fixes are made, the use may still fail or mean something else.
  bool needs_hand() const { return !unjudged.empty() || is_left_changed(); }
  bool is_left_changed() const {
    return may_differ || std::ranges::any_of(hits, [](const Hit& hit) {
             return (hit.severity == Severity::kBreaking || hit.finding->rule->is_about_parameters()) &&
                    !hit.is_mended && hit.origin.empty();
           });
  }
  void give_up_fix() {
    fix = {};
    for (Hit& hit : hits) hit.is_mended = false;
  }
};

}  // namespace gitapi::impact
