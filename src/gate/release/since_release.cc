#include "gate/release/since_release.h"

#include <fmt/format.h>

#include "gitapi/model/presence.h"
#include "gitapi/model/text.h"

namespace gitapi::gate {

void NameSet::add(std::string_view name) {
  if (!name.empty()) names_.emplace(name);
}

bool NameSet::covers(std::string_view name) const {
  while (!name.empty() && !names_.contains(name)) name = parent_of(name);
  return !name.empty();
}

bool NameSet::touches(std::string_view name) const {
  const auto below = names_.lower_bound(std::string(name) + ".");
  return covers(name) || (!name.empty() && below != names_.end() && is_within(*below, name));
}

bool is_minded(const Gate& gate, const Finding& finding, const Occurrence& place, bool as_released) {
  return gate.fail_on && finding.severity >= *gate.fail_on &&
         (as_released ? stability_as_released(place) : place.stability) >= gate.stability;
}

std::string subject_key(const Finding& finding, const Occurrence& place) {
  const bool by_value = finding.rule->is_about_one_of_many();
  return join({std::string(finding.kind()), place.surface, place.symbol, overload_at(finding, place),
               finding.param, by_value ? finding.before.value_or("") : ""},
              "\n");
}

std::string harm_key(const Finding& finding, const Occurrence& place, const std::string& released_name,
                     const std::string& param) {
  const RuleInfo& rule = *finding.rule;
  std::string key =
      fmt::format("{}\n{}\n{}\n{}\n{}", finding.kind(), released_name, overload_at(finding, place),
                  name_of(finding.severity), join(finding.targets, " "));
  // The old name is lost whatever the new one is.
  if (rule.event == Event::kRenamed) return key + "\n" + finding.before.value_or("");
  key += "\n" + param;
  if (rule.event != Event::kAdded || param.empty())
    return fmt::format("{}\n{}\n{}", key, finding.before.value_or(""), finding.after.value_or(""));
  // A new parameter can come to break other calls than it did at first.
  return fmt::format("{}\n{}\n{}", key, finding.impact,
                     finding.witness ? finding.witness->positional.size() : 0);
}

SinceRelease::SinceRelease(const Review& review, const Gate& gate)
    : names_(review), renames_(renames_in(review)) {
  for (const Finding& finding : review.findings) {
    for (const Occurrence& place : finding.occurrences) add(finding, place, gate);
  }
}

void SinceRelease::add(const Finding& finding, const Occurrence& place, const Gate& gate) {
  const RuleInfo& rule = *finding.rule;
  const std::string name = names_.of(place);
  const std::string& overload = overload_at(finding, place);
  changed_.insert(place.symbol);
  if (adds_symbol(rule) || renames_symbol(rule)) new_.add(place.symbol);
  if (rule.subject == Subject::kRecord || rule.subject == Subject::kSignature) opaque_.add(place.symbol);
  if (rule.subject == Subject::kRecord) unrecorded_.add(name);
  if (ends_tracking(rule) && place.symbol == place.surface) untracked_.insert(place.surface);
  if (finding.severity == Severity::kRisky &&
      (is_about_whole_symbol(rule) || rule.subject == Subject::kSignature))
    demoted_.add(name);
  // An overload that gets another signature has ended too.
  if (finding.severity == Severity::kBreaking &&
      (ends_name(rule) || rule.event == Event::kVisibilityChanged || !overload.empty())) {
    ended_.emplace(name, std::pair(overload, place.surface));
  }
  const Edit& edit = place.edit ? *place.edit : finding;
  if (const auto& was = edit.signature_before.data, &now = edit.signature_after.data; was && now) {
    if (!was->varargs.empty() && now->varargs.empty()) lost_varargs_.insert(place.symbol);
    if (!was->kwargs.empty() && now->kwargs.empty()) lost_kwargs_.insert(place.symbol);
  }
  if (!is_minded(gate, finding, place)) return;
  for (const std::string& surface : {place.surface, std::string()}) {
    harms_.emplace(surface, harm_key(finding, place, name, finding.param));
    // What has left some targets may still be on others.
    if (removes_symbol(rule) && overload.empty() && finding.severity == Severity::kBreaking &&
        finding.targets.empty())
      removed_[surface].add(name);
  }
}

std::set<std::string> SinceRelease::surfaces_without(std::string_view name,
                                                     const std::string& overload) const {
  std::set<std::string> surfaces;
  for (std::string_view holder = name; !holder.empty(); holder = parent_of(holder)) {
    for (auto [each, end] = ended_.equal_range(holder); each != end; ++each) {
      if (holder != name || each->second.first == overload) surfaces.insert(each->second.second);
    }
  }
  return surfaces;
}

bool SinceRelease::had_lost_track(const std::string& surface, const std::string& name) const {
  return untracked_.contains(surface) || unrecorded_.covers(name);
}

bool SinceRelease::has_changed(const std::string& symbol) const {
  return changed_.contains(symbol) || new_.covers(symbol);
}

bool SinceRelease::had_collected(const std::string& symbol, const Edit& edit) const {
  if (!edit.rule->is_about_parameters()) return false;
  const bool only_by_position = edit.witness && edit.witness->keywords.empty();
  return lost_varargs_.contains(symbol) || (lost_kwargs_.contains(symbol) && !only_by_position);
}

bool SinceRelease::has_done(const std::string& surface, const std::string& key,
                            const std::string& released_name) const {
  const auto removed = removed_.find(surface);
  return harms_.contains({surface, key}) ||
         (removed != removed_.end() && removed->second.covers(released_name));
}

}  // namespace gitapi::gate
