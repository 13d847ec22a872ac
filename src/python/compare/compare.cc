#include "gitapi/python/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "gitapi/model/free_memory.h"
#include "python/compare/rules/subjects.h"
#include "python/compare/rules/twins.h"

namespace gitapi::python::compare {
namespace {

// An argspec that was never readable is only compared as text. One that changes and is unreadable may hide a
// break.
void report_unread_call(const Pair& pair, PythonApi& api, std::vector<Diagnostic>& diagnostics) {
  if (!pair.before || !pair.after || pair.before->member == nullptr || pair.after->member == nullptr) return;
  const std::string& text = pair.after->member->facts().unread_signature;
  if (text.empty() || text == pair.before->member->facts().unread_signature) return;
  const Location where = api.locate(pair.after->listed_in, pair.after->placed);
  diagnostics.push_back(
      {Diagnostic::Level::kError, where.file, where.line, Side::kAfter,
       fmt::format("the argspec of {} has changed, and its parameters cannot be read; mend it",
                   pair.after->name)});
}

Judgement judge_surface(Context& context, const Hints& hints) {
  const ApiSurface& surface = context.surface();
  const std::vector<Pair> pairs = pair_symbols(surface, hints);
  note_freed_memory(pairs.size() * sizeof(Pair));
  Judgement judged{.diagnostics = find_stale_subclasses(pairs, surface)};
  judged.changes.reserve(pairs.size());
  const auto note = [&](const std::optional<Symbol>& symbol, PythonApi& api) {
    if (symbol && symbol->listed_in)
      judged.material.insert(api.locate(symbol->listed_in, symbol->placed).file);
    if (symbol && symbol->own) judged.material.insert(api.locate(symbol->own, nullptr).file);
  };
  const std::vector<PrivateClass> private_classes = find_private_classes(pairs, context);
  for (const Pair& pair : pairs) {
    report_unread_call(pair, *surface.after.api, judged.diagnostics);
    const std::size_t known = judged.changes.size();
    judge(pair, context, judged.changes);
    if (judged.changes.size() == known) continue;
    note(pair.before, *surface.before.api);
    note(pair.after, *surface.after.api);
  }
  const std::size_t of_public_names = judged.changes.size();
  for (const PrivateClass& type : private_classes) judge_if_handed_out(type, context, hints, judged.changes);
  for (const Change& change : std::span(judged.changes).subspan(of_public_names))
    judged.material.insert(change.place.file);
  if (std::ranges::any_of(surface.after.changed, [](const Held& each) { return each->known.traits; }))
    group_twins(judged.changes);
  return judged;
}

// The surfaces of one comparison. Its changes go on borrowing from this.
class SurfacesJudge {
 public:
  explicit SurfacesJudge(std::vector<ApiSurface> surfaces) : surfaces_(std::move(surfaces)) {}

  Judgement run(const Hints& hints, KeywordOnly keyword_only) {
    for (const ApiSurface& surface : surfaces_)
      contexts_.emplace_back(surface, keyword_only, is_private_base_);
    Judgement all;
    for (Context& context : contexts_) all.take(judge_surface(context, hints));
    return all;
  }

 private:
  std::vector<ApiSurface> surfaces_;
  std::deque<Context> contexts_;
  const std::function<bool(std::string_view)> is_private_base_ = [this](std::string_view base) {
    const bool from_python =
        base.find('.') == std::string_view::npos || base.starts_with("abc.") || base.starts_with("pybind11");
    return !from_python && std::ranges::none_of(contexts_, [&](Context& context) {
      return context.classes.exports(Side::kAfter, base);
    });
  };
};

}  // namespace
}  // namespace gitapi::python::compare

namespace gitapi::python {

Judgement compare_apis(std::vector<ApiSurface> surfaces, const Hints& hints, KeywordOnly keyword_only) {
  const auto judge = std::make_shared<compare::SurfacesJudge>(std::move(surfaces));
  Judgement judgement = judge->run(hints, keyword_only);
  judgement.borrowed.push_back(judge);
  return judgement;
}

std::vector<Change> compare_callables(const std::string& symbol, const Callable& before,
                                      const Callable& after) {
  const auto side_of = [](const Callable& callable) {
    return ApiSide{{std::shared_ptr<void>(), &callable.api}};
  };
  const auto symbol_of = [&](const Callable& callable) {
    return compare::Symbol{symbol, callable.placed.member, callable.owner, &callable.placed,
                           callable.owner.space};
  };
  const ApiSurface surface{{}, side_of(before), side_of(after)};
  compare::Pair pair{symbol_of(before), symbol_of(after),
                     compare::align_calls(symbol_of(before), symbol_of(after))};
  compare::link_parameters({&pair, 1}, surface, {});
  const std::function<bool(std::string_view)> is_private_base;
  compare::Context context(surface, {}, is_private_base);
  std::vector<Change> changes;
  compare::SymbolSink sink(pair, context, changes);
  compare::judge_signature(sink);
  for (Change& change : changes) change.kinship = {};
  return changes;
}

std::vector<const RuleInfo*> python_kinds() { return compare::all_kinds(); }

}  // namespace gitapi::python
