// What a function or a constant is in the branches of an `if` or a `try` that run less often.
#include <algorithm>

#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

class VariantJudge {
 public:
  VariantJudge(const Pair& pair, Context& context, std::vector<Change>& changes, std::size_t first)
      : pair_(pair), context_(context), changes_(changes), first_(first) {}

  // Adds the changes of at least that severity which the name does not have yet.
  void compare(const SharedMember& before, const SharedMember& after, Severity least) {
    if (*before == *after || before->kind != after->kind) return;
    const PlacedMember old_place{before, pair_.before->placed->line};
    const PlacedMember new_place{after, pair_.after->placed->line};
    Pair pair{.before = at(*pair_.before, old_place), .after = at(*pair_.after, new_place)};
    pair.calls = align_calls(*pair.before, *pair.after);
    std::vector<Change> found;
    SymbolSink sink(pair, context_, found);
    judge_signature(sink);
    judge_types(sink);
    judge_constant(sink);
    for (Change& change : found) {
      const auto repeats = [&](const Change& known) { return is_same_edit(known, change); };
      if (change.edit.severity < least || std::ranges::any_of(std::span(changes_).subspan(first_), repeats))
        continue;
      change.edit.evidence.push_back(std::string(kInOneBranch));
      changes_.push_back(std::move(change));
    }
  }

 private:
  static Symbol at(const Symbol& symbol, const PlacedMember& placed) {
    return {symbol.name, placed.member, symbol.listed_in, &placed, symbol.parent};
  }

  const Pair& pair_;
  Context& context_;
  std::vector<Change>& changes_;
  std::size_t first_;
};

bool has_equal_call(const std::vector<SharedMember>& functions, const Member& function) {
  return std::ranges::any_of(functions,
                             [&](const SharedMember& each) { return each->signature == function.signature; });
}

// Without its origin, which leads to the likeliest branch.
SharedMember with_value(const Member& constant, const std::string& value) {
  Member member = constant;
  member.set_facts({.known = constant.facts().known, .value = value});
  return std::make_shared<const Member>(std::move(member));
}

// The values of its other branches that `other` has in none. A flag or None only says that something is
// missing there.
std::vector<std::string> own_values(const Member& constant, const Member& other) {
  std::vector<std::string> values = constant.variants().values;
  std::erase_if(values, [&](const std::string& value) {
    return is_flag(value) || value == other.facts().value ||
           std::ranges::count(other.variants().values, value) > 0;
  });
  return values;
}

// Where a branch has come or gone, its users trade its value for the likeliest one.
void compare_values(VariantJudge& judge, const Member& before, const Member& after) {
  if (before.type != after.type) return;
  const std::vector<std::string> lost = own_values(before, after);
  const std::vector<std::string> gained = own_values(after, before);
  for (std::size_t i = 0; i < std::max(lost.size(), gained.size()); ++i) {
    judge.compare(with_value(before, i < lost.size() ? lost[i] : before.facts().value),
                  with_value(after, i < gained.size() ? gained[i] : after.facts().value), Severity::kRisky);
  }
}

}  // namespace

bool is_same_edit(const Change& a, const Change& b) {
  return a.edit.rule == b.edit.rule && a.edit.param == b.edit.param && a.edit.before == b.edit.before &&
         a.edit.after == b.edit.after;
}

void judge_variants(const Pair& pair, Context& context, std::vector<Change>& changes, std::size_t first) {
  if (!pair.before || !pair.after || pair.before->placed == nullptr || pair.after->placed == nullptr) return;
  const SharedMember& before = pair.before->member;
  const SharedMember& after = pair.after->member;
  if (!(before->facts().known & after->facts().known).traits) return;
  const std::vector<SharedMember>& was = before->variants().functions;
  const std::vector<SharedMember>& now = after->variants().functions;
  VariantJudge judge(pair, context, changes, first);
  compare_values(judge, *before, *after);
  if (was.size() == now.size()) {
    for (std::size_t i = 0; i < was.size(); ++i) judge.compare(was[i], now[i], Severity::kRisky);
    return;
  }
  // A branch has come or gone, so some users get another definition. A fallback often differs in small ways,
  // and nobody runs the one for a Python that is no longer supported.
  for (const SharedMember& each : was) {
    if (!each->facts().doubtful && !has_equal_call(now, *each))
      judge.compare(each, after, Severity::kBreaking);
  }
  for (const SharedMember& each : now) {
    if (!each->facts().doubtful && !has_equal_call(was, *each))
      judge.compare(before, each, Severity::kBreaking);
  }
}

}  // namespace gitapi::python::compare
