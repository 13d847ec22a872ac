#pragma once

#include "gitapi/model/rule_info.h"

// The kinds by which a symbol itself comes, goes or takes another name, as against a part of it.
namespace gitapi {

constexpr bool is_about_whole_symbol(const RuleInfo& rule) {
  return rule.subject <= Subject::kSymbol || rule.subject == Subject::kDefinition;
}

constexpr bool adds_symbol(const RuleInfo& rule) {
  return is_about_whole_symbol(rule) && rule.event == Event::kAdded;
}
constexpr bool removes_symbol(const RuleInfo& rule) {
  return is_about_whole_symbol(rule) && rule.event == Event::kRemoved;
}
constexpr bool renames_symbol(const RuleInfo& rule) {
  return is_about_whole_symbol(rule) && rule.event == Event::kRenamed;
}

// Code that used the old name breaks, whatever became of the symbol.
constexpr bool ends_name(const RuleInfo& rule) { return removes_symbol(rule) || renames_symbol(rule); }

// Later breaks would go unseen.
constexpr bool ends_tracking(const RuleInfo& rule) {
  return rule.is(Subject::kRecord, Event::kVisibilityChanged);
}

}  // namespace gitapi
