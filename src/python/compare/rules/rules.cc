#include "python/compare/rules/rules.h"

#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

Kinship kinship_of(const Symbol& symbol, const Context& context) {
  if (symbol.in_class())
    return {
        .lineage = &symbol.parent->lineage, .is_private_base = &context.is_private_base, .is_member = true};
  return {.alias_key = alias_key(symbol.own.space, symbol.member.get())};
}

// That of a module or a class is in its parent's entry for it.
std::string deprecation_of(const Symbol& symbol, PythonApi& api) {
  if (symbol.member != nullptr) return symbol.member->facts().deprecated;
  const Held parent = symbol.known().marks ? api.find(parent_of(symbol.name)) : Held{};
  const PlacedMember* entry = parent ? parent->find_reachable(last_part(symbol.name)) : nullptr;
  return entry != nullptr ? entry->member->facts().deprecated : std::string();
}

// Recordings of version 1 took a `testsuite` package for API.
bool was_recorded_test(const Pair& pair) {
  if (!pair.before) return false;
  const Known known =
      pair.before->own || pair.before->parent == nullptr ? pair.before->known() : pair.before->parent->known;
  return known.reach && !known.exports && !pair.after &&
         (pair.before->name + '.').find(".testsuite.") != std::string::npos;
}

// A module exports another library's object, and now another one under the same name.
bool leads_elsewhere(const Pair& pair) {
  const Facts& before = pair.before->member->facts();
  const Facts& after = pair.after->member->facts();
  const auto knows_exports = [](const Symbol& symbol) {
    return symbol.parent != nullptr && symbol.parent->known.exports;
  };
  return !pair.after->in_class() && knows_exports(*pair.before) && knows_exports(*pair.after) &&
         !after.unlisted && before.origin != after.origin;
}

}  // namespace

std::string alias_key(const Namespace* own, const Member* member) {
  if (own != nullptr) return std::string(own->implementation());
  if (member->facts().known.identity) return member->facts().origin;
  if (member->kind == Member::Kind::kAttribute) return member->name + ":" + member->type;
  return member->signature ? member->name + to_python(*member->signature) : std::string();
}

std::string group_of_name(const Symbol& symbol) {
  return "name " + (symbol.in_class() ? symbol.member->facts().origin : symbol.name);
}

Kinds all_kinds() {
  Kinds all;
  for (const Kinds& kinds : {presence_kinds(), symbol_kinds(), base_kinds(), signature_kinds(), field_kinds(),
                             mark_kinds(), constant_kinds(), result_kinds(), trait_kinds(), type_kinds()})
    all.insert(all.end(), kinds.begin(), kinds.end());
  return all;
}

bool takes_only_keywords(const std::string& symbol, KeywordOnly patterns) {
  return is_raw_op(symbol) || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return glob_matches(pattern, symbol);
         });
}

Change& SymbolSink::add(const RuleInfo& rule, const std::string& param) {
  const Symbol& symbol = pair_.after ? *pair_.after : *pair_.before;
  PythonApi& api = *(pair_.after ? context_.surface().after : context_.surface().before).api;
  Change& change = changes_.emplace_back();
  change.edit.rule = &rule;
  change.edit.severity = rule.severity;
  change.edit.param = param;
  change.place.generated = is_raw_op(symbol.name);
  if (change.place.generated) change.edit.story = last_part(symbol.name);
  change.place.symbol = symbol.name;
  change.place.surface = context_.surface().name;
  // Those who break are the users of the old name.
  change.place.stability = stability_of(earliest_name(), param);
  change.place.side = pair_.after ? Side::kAfter : Side::kBefore;
  Location where = symbol.own ? api.locate(symbol.own, nullptr) : api.locate(symbol.listed_in, symbol.placed);
  change.place.file = std::move(where.file);
  change.place.line = where.line;
  change.kinship = kinship_of(symbol, context_);
  if (pair_.before) change.edit.deprecation = deprecation_of(*pair_.before, *context_.surface().before.api);
  return change;
}

Change& SymbolSink::add_to_callable(const RuleInfo& rule, const std::string& param) {
  Change& change = add(rule, param);
  change.edit.signature_before = spelled(pair_.before->member, pair_.before->in_class());
  change.edit.signature_after = spelled(pair_.after->member, pair_.after->in_class());
  if (!pair_.calls) return change;
  // The two sides together tell more of a receiver than each alone.
  change.edit.signature_before.receivers =
      pair_.before->member->signature->params.size() - pair_.calls->before.size();
  change.edit.signature_after.receivers =
      pair_.after->member->signature->params.size() - pair_.calls->after.size();
  return change;
}

Stability SymbolSink::stability_of(std::string_view name, std::string_view param) const {
  return stability_in(*(pair_.before ? context_.surface().before : context_.surface().after).api, name,
                      param);
}

void SymbolSink::charge_to_owner(Change& change) const {
  change.place.stability = stability_of(parent_of(earliest_name()), {});
}

void judge(const Pair& pair, Context& context, std::vector<Change>& changes) {
  if (was_recorded_test(pair)) return;
  const std::size_t first = changes.size();
  SymbolSink sink(pair, context, changes);
  const auto is_numbered = [](const std::optional<Symbol>& symbol) {
    return !symbol || symbol->kind() == Member::Kind::kField || symbol->kind() == Member::Kind::kEnumValue;
  };
  // What comes from outside the package changes with the version of Python, not with the commit.
  const auto is_foreign = [](const std::optional<Symbol>& symbol) {
    return symbol && symbol->member != nullptr && symbol->member->facts().foreign;
  };
  if (is_foreign(pair.before) && is_foreign(pair.after) && pair.evidence.empty() && !leads_elsewhere(pair)) {
    if (pair.after->member->facts().unlisted) judge_marks(sink);
  } else if (is_numbered(pair.before) && is_numbered(pair.after)) {
    judge_field(sink);
  } else if (!pair.before || !pair.after) {
    judge_presence(sink);
  } else {
    judge_symbol(sink);
    judge_bases(sink);
    judge_signature(sink);
    judge_types(sink);
    judge_marks(sink);
    judge_traits(sink);
  }
  judge_variants(pair, context, changes, first);
  weigh_for_implementers(sink);
  if (context.surface().standing == Standing::kNew) soften_for_new_surface(sink.added());
}

}  // namespace gitapi::python::compare
