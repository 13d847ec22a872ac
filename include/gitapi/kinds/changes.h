#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/change.h"

// What the rules of every format do to a change.
namespace gitapi {

using Kinds = std::vector<const RuleInfo*>;

inline void set_values(Change& change, std::optional<std::string> before, std::optional<std::string> after) {
  change.edit.before = std::move(before);
  change.edit.after = std::move(after);
}

inline void set_effect(Change& change, Severity severity, std::string_view impact) {
  change.edit.severity = severity;
  change.edit.impact = impact;
}

inline std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

inline void soften_for_new_surface(std::span<Change> changes) {
  for (Change& change : changes) {
    if (change.edit.severity <= Severity::kCompatible) continue;
    set_effect(change, Severity::kCompatible, "the surface is new, so nobody depends on it yet");
    change.edit.witness.reset();
    change.edit.affects = {};
  }
}

inline bool says_experimental(std::string_view name) {
  return name.find("xperimental") != std::string_view::npos ||
         name.find("EXPERIMENTAL") != std::string_view::npos;
}

}  // namespace gitapi
