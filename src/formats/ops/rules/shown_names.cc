#include "formats/ops/rules/shown_names.h"

#include <algorithm>
#include <set>

namespace gitapi::formats::ops {

ArgumentDoc entry_for(const std::vector<ArgumentDoc>& entries, const std::string& name) {
  const auto found = std::ranges::find(entries, name, &ArgumentDoc::name);
  return found != entries.end() ? *found : ArgumentDoc{.name = name, .line = 0};
}

void judge_shown_names(OpSink& sink, const RuleInfo& rule, const std::vector<ArgumentDoc>& before,
                       const std::vector<ArgumentDoc>& after) {
  std::set<std::string> renamed;
  for (const auto* side : {&before, &after}) {
    for (const ArgumentDoc& entry : *side) {
      if (!entry.rename_to.empty()) renamed.insert(entry.name);
    }
  }
  const auto shown = [](const ArgumentDoc& entry) {
    return entry.rename_to.empty() ? entry.name : entry.rename_to;
  };
  for (const std::string& name : renamed) {
    const std::string old_name = shown(entry_for(before, name));
    const ArgumentDoc entry = entry_for(after, name);
    if (old_name == shown(entry)) continue;
    Change& change = sink.add(rule, shown(entry), Side::kAfter, entry.line);
    set_values(change, old_name, shown(entry));
    // An output or an attr names an accessor in any language. Only Python can pass an input by its name.
    const bool breaks = sink.is_public_api() && sink.pair().before->is_visible() &&
                        (rule.subject != Subject::kInput || sink.pair().source == OpPair::Source::kPython);
    if (breaks) {
      set_effect(change, Severity::kBreaking, "wrapper callers that use the old name break");
    } else {
      set_effect(change, Severity::kRisky,
                 "saved graphs still load, but wrapper callers that use the old name may break");
    }
  }
}

}  // namespace gitapi::formats::ops
