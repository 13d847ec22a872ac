#include "formats/ops/rules/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "formats/ops/rules/subjects.h"
#include "formats/ops/stories.h"

namespace gitapi::formats::ops {
namespace {

// A function that stays in the goldens has another wrapper, or shows there what changed.
void defer_to_goldens(const OpPair& pair, Audience& audience, Change& change) {
  if (!pair.before || !pair.after || !change.place.from.empty() || change.edit.rule == &kUnclassified) return;
  const auto is_kept = [&](const Endpoint& endpoint) { return audience.python_keeps(endpoint.name); };
  if (change.edit.rule->subject == Subject::kBinding
          ? audience.python_keeps(endpoint_in(change.edit))
          : std::ranges::all_of(endpoints_of(*pair.before->def, true), is_kept)) {
    set_effect(change, Severity::kCompatible, "the goldens show that Python callers lose no function");
  } else if (change.edit.severity == Severity::kBreaking) {
    set_effect(change, Severity::kRisky, "Python callers may break, but the goldens decide what is public");
  }
}

// Where api_defs are the public API, users know an op by its endpoint, and the base may well hide it.
void show_endpoint(const OpSink& sink, Audience& audience, Change& change) {
  const OpPair& pair = sink.pair();
  const Subject subject = change.edit.rule->subject;
  if (subject == Subject::kBinding || subject == Subject::kRecord) return;
  const OpState& known_as =
      pair.before && (pair.before->is_visible() || !pair.after) ? *pair.before : *pair.after;
  std::optional<std::string> endpoint;
  if (sink.is_public_api()) {
    if (known_as.is_visible() && !known_as.def->endpoints.empty())
      endpoint = endpoints_of(*known_as.def, pair.source == OpPair::Source::kPython).front().name;
  } else if (!pair.is_language() && pair.before && change.edit.severity >= Severity::kRisky &&
             (pair.before->hidden_in_base || !audience.has_goldens())) {
    endpoint = audience.endpoint_of(pair.before->name, pair.before->hidden_in_base);
    if (endpoint) change.place.stability = stability_of_op(pair.before->name, change.edit.param, false);
  }
  if (endpoint && *endpoint != change.place.symbol)
    change.place.shown = fmt::format("{} ({})", *endpoint, change.place.symbol);
}

// The changes to one op that are one decision of its author.
void name_groups(const OpSink& sink, std::span<Change> changes) {
  const OpPair& pair = sink.pair();
  for (Change& change : changes) {
    const Edit& edit = change.edit;
    const bool comes_or_goes = edit.rule->event == Event::kAdded || edit.rule->event == Event::kRemoved;
    const bool renames = edit.rule->event == Event::kVisibilityChanged ||
                         (edit.rule->subject == Subject::kBinding && (comes_or_goes || !edit.param.empty()));
    if (pair.files != OpPair::Files::kLast) {
      change.kinship.group = "files of " + pair.surface;
    } else if (renames) {
      const std::string& op =
          sink.handovers().empty() ? edit.story.get() : sink.handovers()[0].taker->after->name;
      change.kinship.group = "names of " + op;
      change.kinship.derived = edit.rule->event != Event::kVisibilityChanged && edit.param.empty();
    } else if (edit.rule->event == Event::kRenamed && !edit.param.empty()) {
      // Each layer shows it, with its own severity.
      change.kinship.group = fmt::format("{} {} of {}", edit.kind(), edit.param, edit.story);
    }
    if (!change.kinship.group.empty() || !edit.rule->is(Subject::kSetting, Event::kAdded)) continue;
    // A fixed type that becomes an attr shows on each argument that had it.
    change.kinship.group = fmt::format("attr {} of {}", edit.param, edit.story);
    for (Change& other : changes) {
      if (other.edit.rule->event != Event::kChanged || other.edit.after != edit.param) continue;
      other.kinship.group = change.kinship.group;
      other.kinship.derived = true;
    }
  }
}

void judge_pair(OpSink& sink, Audience& audience, std::vector<Change>& changes) {
  const OpPair& pair = sink.pair();
  const std::size_t start = changes.size();
  judge_op(sink);
  judge_endpoints(sink);
  if (pair.before && pair.after) {
    judge_op_arguments(sink);
    judge_op_attrs(sink);
  }
  const std::span<Change> made = std::span(changes).subspan(start);
  if (pair.standing == Standing::kNew) soften_for_new_surface(made);
  for (Change& change : made) {
    change.kinship.relate = relate_to_ops;
    show_endpoint(sink, audience, change);
    if (pair.before && pair.before->def) change.edit.deprecation = pair.before->def->deprecation_message;
    if (pair.before && pair.before->signature != nullptr && change.edit.deprecation.empty())
      change.edit.deprecation = pair.before->signature->deprecation.value_or("");
    if (pair.source == OpPair::Source::kPython && change.edit.severity >= Severity::kRisky &&
        audience.has_goldens())
      defer_to_goldens(pair, audience, change);
  }
  name_groups(sink, made);
}

}  // namespace

Kinds all_op_kinds() {
  Kinds all;
  for (const Kinds& kinds : {op_kinds(), endpoint_kinds(), op_argument_kinds(), op_attr_kinds()})
    all.insert(all.end(), kinds.begin(), kinds.end());
  return all;
}

const std::string& endpoint_in(const Edit& edit) {
  return !edit.param.empty() ? edit.param : edit.after ? *edit.after : *edit.before;
}

Stability stability_of_op(std::string_view op, std::string_view param, bool hidden) {
  if (hidden || op.starts_with('_')) return Stability::kInternal;
  return says_experimental(op) || says_experimental(param) ? Stability::kExperimental : Stability::kStable;
}

bool OpSink::is_handed_over(std::string_view endpoint) const {
  return std::ranges::any_of(handovers_,
                             [&](const Handover& handover) { return handover.endpoint.name == endpoint; });
}

bool OpSink::is_public_api() const {
  return pair_.source == OpPair::Source::kLanguage ||
         (pair_.source == OpPair::Source::kPython && !audience_.has_goldens());
}

bool OpSink::is_hidden() const {
  if (!is_public_api()) return (pair_.before ? pair_.before : pair_.after)->hidden_in_base;
  return !(pair_.before && pair_.before->is_visible()) && !(pair_.after && pair_.after->is_visible());
}

Change& OpSink::add(const RuleInfo& rule, const std::string& param, Side side, int line) {
  const auto has_file = [](const std::optional<OpState>& state) { return state && !state->file.empty(); };
  if (!has_file(side == Side::kAfter ? pair_.after : pair_.before)) {
    side = side == Side::kAfter ? Side::kBefore : Side::kAfter;
    line = 0;
  }
  const OpState& shown = side == Side::kAfter ? *pair_.after : *pair_.before;
  const OpState& known_as = pair_.before ? *pair_.before : *pair_.after;
  const std::string& name = pair_.after ? pair_.after->name : pair_.before->name;
  return changes_.emplace_back(
      Change{.edit = {.rule = &rule, .severity = rule.severity, .param = param, .story = name},
             .place = {.symbol = name,
                       .surface = pair_.surface,
                       .stability = stability_of_op(known_as.name, param, is_hidden()),
                       .side = side,
                       .file = shown.file,
                       .line = line > 0 ? line : shown.line}});
}

void judge(const std::vector<OpPair>& pairs, Audience& audience, Judgement& judgement) {
  std::unordered_map<const OpPair*, std::vector<Handover>> handovers;
  for (const Handover& handover : find_handovers(pairs)) {
    for (const OpPair* pair : {handover.giver, handover.taker}) handovers[pair].push_back(handover);
  }
  for (const OpPair& pair : pairs) {
    const std::size_t known = judgement.changes.size();
    OpSink sink(pair, handovers[&pair], audience, judgement.changes);
    judge_pair(sink, audience, judgement.changes);
    if (judgement.changes.size() == known && pair.before && pair.after && sink.handovers().empty()) continue;
    if (pair.before) judgement.material.insert(pair.before->file);
    if (pair.after) judgement.material.insert(pair.after->file);
  }
}

}  // namespace gitapi::formats::ops
