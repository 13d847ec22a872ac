#include "gitapi/rules/rules.h"

#include <algorithm>

#include "gitapi/model/names.h"
#include "gitapi/model/text.h"
#include "rules/stability.h"
#include "rules/subjects.h"

namespace gitapi::rules {
namespace {

// Equal for the names of one thing, as far as a golden can tell.
std::string alias_key(const Symbol& symbol) {
  if (symbol.own != nullptr) return std::string(symbol.own->implementation());
  const Member& member = *symbol.member;
  if (member.kind == Member::Kind::kAttribute) return member.name + ":" + member.type;
  return member.signature ? member.name + to_python(*member.signature, false) : std::string();
}

Kinship kinship_of(const Symbol& symbol) {
  if (symbol.in_class()) return {.lineage = &symbol.parent->lineage, .is_member = true};
  return {.alias_key = alias_key(symbol)};
}

void soften_for_new_surface(std::span<Change> changes) {
  for (Change& change : changes) {
    if (change.edit.severity <= Severity::kCompatible) continue;
    set_effect(change, Severity::kCompatible, "the surface is new, so nobody depends on it yet");
    change.edit.witness.clear();
  }
}

}  // namespace

bool Context::takes_only_keywords(const std::string& symbol) const {
  return is_raw_op(symbol) || std::ranges::any_of(keyword_only_, [&](const std::string& pattern) {
           return glob_matches(pattern, symbol);
         });
}

bool Context::exports(Side side, std::string_view implementation) {
  auto& names = exported_[side == Side::kAfter];
  if (!names) {
    names.emplace();
    for (const LoadedFile& file :
         (side == Side::kAfter ? surface_.after : surface_.before).folder->classes()) {
      names->insert(file.content->golden.implementation());
    }
  }
  return names->contains(implementation);
}

Change& SymbolSink::add(const RuleInfo& rule, const std::string& param) {
  const Symbol& symbol = pair_.after ? *pair_.after : *pair_.before;
  const FolderView& folder = *(pair_.after ? context_.surface().after : context_.surface().before).folder;
  Change& change = changes_.emplace_back();
  change.edit.rule = &rule;
  change.edit.severity = rule.severity;
  change.edit.param = param;
  if (is_raw_op(symbol.name)) change.edit.op = last_part(symbol.name);
  change.place.symbol = symbol.name;
  change.place.surface = context_.surface().name;
  // Those who break are the users of the old name.
  change.place.stability = stability_of_symbol(pair_.before ? pair_.before->name : symbol.name, param);
  change.place.side = pair_.after ? Side::kAfter : Side::kBefore;
  change.place.file = folder.path_of((symbol.own != nullptr ? symbol.own_file : symbol.listed_in).name);
  change.place.line = symbol.own != nullptr ? symbol.own->line : symbol.listed_at;
  change.kinship = kinship_of(symbol);
  return change;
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
      Change{.edit = {.rule = &rule, .severity = rule.severity, .param = param, .op = name},
             .place = {.symbol = name,
                       .surface = pair_.surface,
                       .stability = stability_of_op(known_as.name, param, known_as.hidden_in_base),
                       .side = side,
                       .file = shown.file,
                       .line = line > 0 ? line : shown.line}});
}

void judge(const Pair& pair, Context& context, std::vector<Change>& changes) {
  const std::size_t first = changes.size();
  SymbolSink sink(pair, context, changes);
  const auto is_numbered = [](const std::optional<Symbol>& symbol) {
    return !symbol || symbol->kind() == Member::Kind::kField || symbol->kind() == Member::Kind::kEnumValue;
  };
  if (is_numbered(pair.before) && is_numbered(pair.after)) {
    judge_field(sink);
  } else {
    judge_symbol(sink);
    if (pair.before && pair.after) {
      judge_bases(sink);
      judge_signature(sink);
    }
  }
  if (context.surface().is_new) soften_for_new_surface(std::span(changes).subspan(first));
}

void judge(const OpPair& pair, bool goldens_exist, std::vector<Change>& changes) {
  OpSink sink(pair, changes);
  const std::size_t start = changes.size();
  judge_op(sink);
  if (pair.before && pair.after) {
    judge_endpoints(sink);
    judge_op_arguments(sink);
    judge_op_attrs(sink);
  }
  const std::span<Change> made = std::span(changes).subspan(start);
  for (Change& change : made) {
    const bool ends_op = !pair.after || !change.place.from.empty();
    if (pair.is_python && goldens_exist && !ends_op && change.edit.severity == Severity::kBreaking) {
      set_effect(change, Severity::kRisky, "Python callers may break, but the goldens decide what is public");
    }
  }
  if (pair.surface_is_new) soften_for_new_surface(made);
}

}  // namespace gitapi::rules
