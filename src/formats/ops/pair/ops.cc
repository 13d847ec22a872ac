#include <algorithm>
#include <map>
#include <set>

#include "formats/ops/pair/op_candidates.h"
#include "formats/ops/pair/op_pair.h"
#include "gitapi/match/alignment.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {
namespace {

using Names = std::set<std::string>;

Names changed_ops(const OpSurface& surface) {
  Names names;
  for (const OpSide* side : {&surface.before, &surface.after}) {
    for (const LoadedApiDefs& file : side->changed) {
      for (const ApiDef& op : file.content->ops) names.insert(op.name);
    }
  }
  return names;
}

OpPair::Files fate_of(bool before, bool after) {
  return before == after ? OpPair::Files::kLast : after ? OpPair::Files::kArrive : OpPair::Files::kGo;
}

// A pair with only what its surface tells.
OpPair pair_on(const OpSurface& surface, bool is_language) {
  using enum OpPair::Source;
  return {.surface = surface.name,
          .standing = surface.standing,
          .source = is_for_python(surface.name) ? kPython
                    : is_language               ? kLanguage
                                                : kBase,
          .files = fate_of(surface.before.folder->exists(), surface.after.folder->exists())};
}

// Where an op is listed twice, the later entry counts.
std::map<std::string, const OpDef*> index_of(const std::vector<OpDef>& ops) {
  std::map<std::string, const OpDef*> index;
  for (const OpDef& op : ops) index[op.name] = &op;
  return index;
}

std::vector<match::Slot> slots_of(const std::vector<OpArgument>& arguments) {
  std::vector<match::Slot> slots;
  slots.reserve(arguments.size());
  for (const OpArgument& argument : arguments) slots.push_back({argument.name, type_text(argument)});
  return slots;
}

std::vector<match::Slot> slots_of(const std::vector<OpAttr>& attrs) {
  std::vector<match::Slot> slots;
  slots.reserve(attrs.size());
  for (const OpAttr& attr : attrs)
    slots.push_back({attr.name, attr.type + "=" + attr.default_value.value_or("")});
  return slots;
}

// One op across the comparison. A name is empty where that side lacks the op.
struct Identity {
  std::string before;
  std::string after;
  std::vector<std::string> evidence;
  std::vector<std::string> replacement;
};

class OpPairer {
 public:
  OpPairer(const OpCatalogue& catalogue, Hints& hints) : catalogue_(catalogue), hints_(hints) {
    const Registry* registry = catalogue.registry;
    if (registry != nullptr) {
      signatures_[0] = index_of(registry->before);
      signatures_[1] = index_of(registry->after);
    }
    // api_defs that have only just come, or gone, cannot say which ops did.
    by_api_defs_ =
        catalogue.base != nullptr && (catalogue.base->lasts() || registry == nullptr || !registry->lasts());
    list_decides_ = !by_api_defs_ && (registry->lasts() || !api_defs_know_list());
    if (!by_api_defs_) return;
    base_changes_ = changed_ops(*catalogue.base);
    for (const OpSurface* language : catalogue.languages) language_changes_.push_back(changed_ops(*language));
  }

  std::vector<OpPair> run() {
    for (const Identity& op : identify()) {
      if (!op.before.empty() && !op.after.empty() && op.before != op.after)
        hints_.of_stories[op.before] = op.after;
      if (by_api_defs_) pair_api_defs(op);
      if (catalogue_.registry != nullptr) pair_signatures(op);
    }
    if (!by_api_defs_ && catalogue_.base != nullptr) {
      for (const std::string& name : changed_ops(*catalogue_.base)) pair_lost_api_def(name);
    }
    return std::move(pairs_);
  }

 private:
  OpFolder& base_folder(bool after) const {
    return *(after ? catalogue_.base->after : catalogue_.base->before).folder;
  }

  bool api_defs_know_list() const {
    return std::ranges::any_of(signatures_[signatures_[0].empty()], [&](const auto& op) {
      return catalogue_.listed_elsewhere.contains(op.first);
    });
  }

  std::optional<OpState> state_of(bool after, const std::string& name) const {
    std::optional<OpState> state = base_state(base_folder(after), name);
    if (state || catalogue_.passing_base == nullptr) return state;
    state =
        base_state(*(after ? catalogue_.passing_base->after : catalogue_.passing_base->before).folder, name);
    if (state) state->file.clear();
    return state;
  }

  const OpDef* signature(bool after, const std::string& name) const {
    const auto found = signatures_[after].find(name);
    return found == signatures_[after].end() ? nullptr : found->second;
  }

  bool exists(bool after, const std::string& name) const {
    if (!by_api_defs_) return !list_decides_ || signature(after, name) != nullptr;
    if (!base_folder(after).api_defs(name).empty()) return true;
    if (!base_folder(after).exists()) return catalogue_.listed_elsewhere.contains(name);
    return catalogue_.passing_base != nullptr && state_of(after, name);
  }

  std::vector<Identity> identify() const {
    Names names = base_changes_;
    for (const Names& more : language_changes_) names.insert(more.begin(), more.end());
    for (const auto& side : signatures_) {
      for (const auto& [name, op] : side) names.insert(name);
    }
    std::vector<Identity> ops;
    std::vector<match::Candidate> lonely[2];
    for (const std::string& name : names) {
      const bool before = exists(false, name);
      const bool after = exists(true, name);
      if (before == after || (by_api_defs_ && base_folder(before).may_hide(name))) {
        ops.push_back({name, name});
        continue;
      }
      const std::optional<OpState> state = by_api_defs_ ? state_of(after, name) : std::nullopt;
      lonely[after].push_back(op_candidate(name, state ? &*state->def : nullptr, signature(after, name)));
      match::add_known_rename(lonely[after].back(), name, after, hints_.in_between);
    }
    if (!lonely[0].empty() && !lonely[1].empty())
      weigh_against_others(lonely[0], lonely[1], by_api_defs_ ? &base_folder(true) : nullptr);
    const std::size_t first_removed = ops.size();
    for (const match::Candidate& removed : lonely[0]) ops.push_back({.before = removed.name});
    std::vector<bool> used(lonely[1].size());
    for (match::Link& link : match::link_renames(lonely[0], lonely[1], hints_.commit_message)) {
      Identity& op = ops[first_removed + link.removed];
      if (link.sure) {
        op = {op.before, lonely[1][link.added].name, std::move(link.evidence)};
        used[link.added] = true;
      } else if (may_replace(lonely[0][link.removed], lonely[1][link.added])) {
        op.replacement.push_back(lonely[1][link.added].name);
      }
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
      if (!used[i]) ops.push_back({.after = lonely[1][i].name});
    }
    return ops;
  }

  // Its folder is gone, and other files still list the op.
  void pair_lost_api_def(const std::string& name) {
    OpPair pair = pair_on(*catalogue_.base, catalogue_.base_is_language);
    pair.before = base_state(base_folder(false), name);
    pair.files = OpPair::Files::kOnlyRecordGoes;
    if (pair.before) pairs_.push_back(std::move(pair));
  }

  void pair_api_defs(const Identity& op) {
    if (op.before == op.after && !base_folder(true).exists()) return pair_lost_api_def(op.before);
    OpPair base = pair_on(*catalogue_.base, catalogue_.base_is_language);
    base.before = state_of(false, op.before);
    base.after = state_of(true, op.after);
    base.evidence = op.evidence;
    base.replacement = op.replacement;
    // TensorFlow skips a language's entry for an op that is not registered.
    if (op.before == op.after && (!base.before || !base.after)) return;
    const auto touches = [&](const Names& names) {
      return names.contains(op.before) || names.contains(op.after);
    };
    for (std::size_t i = 0; i < catalogue_.languages.size(); ++i) {
      if (touches(language_changes_[i])) pair_language(*catalogue_.languages[i], base);
    }
    if (touches(base_changes_)) pairs_.push_back(std::move(base));
  }

  void pair_language(const OpSurface& language, const OpPair& base) {
    OpPair pair = pair_on(language, true);
    pair.before = base.before;
    pair.after = base.after;
    pair.evidence = base.evidence;
    pair.replacement = base.replacement;
    // An op that comes or goes does so for its own reason, or for the base's.
    if (!base.before || !base.after) pair.files = base.files;
    const bool had_entry = pair.before && apply_folder(*language.before.folder, *pair.before);
    const bool has_entry = pair.after && apply_folder(*language.after.folder, *pair.after);
    if (!had_entry && !has_entry) return;
    if (!had_entry && pair.before && language.before.folder->may_hide(pair.before->name)) return;
    if (!has_entry && pair.after && language.after.folder->may_hide(pair.after->name)) return;
    // An op that only inherits has no place on this surface to point at.
    if (!had_entry && pair.before) pair.before->file.clear();
    if (!has_entry && pair.after) pair.after->file.clear();
    pairs_.push_back(std::move(pair));
  }

  std::optional<OpState> registered_state(bool after, const std::string& name) const {
    const OpDef* op = signature(after, name);
    if (op == nullptr) return std::nullopt;
    return OpState{.name = name,
                   .file = after ? catalogue_.registry->file_after : catalogue_.registry->file_before,
                   .line = op->line,
                   .signature = op};
  }

  void pair_signatures(const Identity& op) {
    OpPair pair{.surface = catalogue_.registry->surface,
                .before = registered_state(false, op.before),
                .after = registered_state(true, op.after),
                .evidence = op.evidence,
                .replacement = op.replacement,
                .source = list_decides_ ? OpPair::Source::kOpList : OpPair::Source::kOpListBesideApiDefs,
                .files = fate_of(!catalogue_.registry->file_before.empty(),
                                 !catalogue_.registry->file_after.empty())};
    if (pair.files == OpPair::Files::kGo && !list_decides_ && op.before == op.after)
      pair.files = OpPair::Files::kOnlyRecordGoes;
    // The registry may know an op for a while before its api_def comes, or after it goes.
    if (by_api_defs_ && (op.before.empty() || op.after.empty())) {
      pair.before = registered_state(false, op.before + op.after);
      pair.after = registered_state(true, op.before + op.after);
    }
    if (!pair.before && !pair.after) return;
    if (pair.before && pair.after) {
      const OpDef& before = *pair.before->signature;
      const OpDef& after = *pair.after->signature;
      pair.inputs = match::align_positional(slots_of(before.inputs), slots_of(after.inputs));
      pair.outputs = match::align_positional(slots_of(before.outputs), slots_of(after.outputs));
      pair.attrs = match::align(slots_of(before.attrs), slots_of(after.attrs), false);
      const std::optional<OpState> base =
          by_api_defs_ ? base_state(base_folder(false), before.name) : std::nullopt;
      pair.before->hidden_in_base = pair.after->hidden_in_base = base && base->hidden_in_base;
    }
    pairs_.push_back(std::move(pair));
  }

  const OpCatalogue& catalogue_;
  Hints& hints_;
  bool by_api_defs_ = false;
  bool list_decides_ = false;  // which ops exist
  std::map<std::string, const OpDef*> signatures_[2];
  Names base_changes_;
  std::vector<Names> language_changes_;
  std::vector<OpPair> pairs_;
};

}  // namespace

bool is_for_python(std::string_view folder) { return last_part(folder, '/').starts_with("python"); }

std::vector<OpPair> pair_ops(const OpCatalogue& catalogue, Hints& hints) {
  return OpPairer(catalogue, hints).run();
}

}  // namespace gitapi::formats::ops
