#include "impact/judge/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "impact/judge/fates/proof.h"
#include "impact/resolve/resolver.h"

namespace gitapi::impact {
namespace {

class NameJudge : Meeting {
 public:
  NameJudge(const Meeting& meeting, UseVerdict& verdict) : Meeting(meeting), verdict_(verdict) {}

  bool run() {
    const std::vector<Step>& steps = target.steps;
    const auto inner = std::find_if(steps.begin() + 1, steps.end(),
                                    [](const Step& step) { return step.symbol->is_member(); });
    return judge_dotted(static_cast<std::size_t>(inner - steps.begin()) - 1) &&
           std::all_of(inner, steps.end(), [&](const Step& step) { return judge_member(step); });
  }

 private:
  static std::size_t depth_of(const Step& step) { return static_cast<std::size_t>(step.depth); }

  std::string advice_for_removal(const Symbol& symbol) const {
    std::vector<std::string> names;
    for (const std::string& name : changes.suggestions(symbol)) names.push_back(target.written(name));
    if (std::string kept = changes.kept_elsewhere(symbol).second; !kept.empty())
      names.push_back(std::move(kept));
    // What it only passed on is still where it came from.
    if (names.empty() && symbol.facts().foreign && !symbol.is_member() && !symbol.facts().origin.empty())
      names.push_back(symbol.facts().origin);
    return names.empty() ? std::string(kNoReplacement) : "try " + join(names, " or ");
  }

  // The name that a module gives, with the modules before it.
  bool judge_dotted(std::size_t last) {
    const Step& step = target.steps[last];
    const Symbol& symbol = *step.symbol;
    std::optional<Reach> taken;
    for (std::size_t at = last + 1; at-- > 0 && !taken;) taken = changes.of(*target.steps[at].symbol).taken;
    const std::optional<std::string>& now = changes.of(symbol).new_name;
    if (!taken) return now.has_value();
    // The import that may fail has a finding of its own.
    if (target.is_optional && !(is_written(step) && step.is_named)) return false;
    const bool is_starred = target.is_starred && !is_written(step) && shows(step) && use.is_own_spelling;
    if (is_starred && now && is_starred_elsewhere(symbol.name, *now)) return true;
    const Symbol* module = moved_module(last, is_starred);
    if (module != nullptr) verdict_.gets.push_back(module->name);
    const bool is_here = step.is_named && (is_written(step) || is_starred);
    if (!now) {
      if (!move_to_other_surface(last, *taken, is_here) && shows(step))
        add_hit(*taken, step, advice_for_removal(symbol));
      return false;
    }
    std::string origin;
    if (module != nullptr &&
        *now == changes.of(*module).new_name.value_or("") +
                    symbol.name.substr(std::min(module->name.size(), symbol.name.size()))) {
      origin = module->name;
    } else if (is_here) {
      verdict_.fix.move = move_to(changes.of(symbol).now, last);
      add_given(step);
    } else {
      origin = verdict_.gets.emplace_back(symbol.name);
    }
    if (shows(step))
      add_hit(*taken, step, "write " + target.written(*now), verdict_.fix.move.has_value(), origin);
    return true;
  }

  // As tf.compat.v1.Session, where that surface has the symbol as it was.
  bool move_to_other_surface(std::size_t last, const Reach& taken, bool is_here) {
    const Step& step = target.steps[last];
    const auto [kept, name] = changes.kept_elsewhere(*step.symbol);
    if (kept == nullptr || kept->subject == Subject::kModule || !target.chosen_root.empty() ||
        !may_be_written(*kept) || !has_same_shape(*step.symbol, *kept))
      return false;
    std::string origin;
    if (is_here) {
      verdict_.fix.move = {
          .part = {depth_of(step), name}, .module = std::string(parent_of(name)), .needs_import = false};
      add_routes(*verdict_.fix.move, last);
      add_given(step);
    } else {
      origin = verdict_.gets.emplace_back(step.symbol->name);
    }
    if (shows(step)) add_hit(taken, step, "write " + name, is_here, origin);
    return true;
  }

  // The renamed module that the use starts with, or that `import *` took its name from.
  const Symbol* moved_module(std::size_t last, bool is_starred) const {
    for (std::size_t at = last; at-- > 0;) {
      const Step& step = target.steps[at];
      const Symbol& symbol = *step.symbol;
      const bool is_given = is_starred || (shows(step) && !(is_written(step) && step.is_named));
      if (is_given)
        return changes.of(symbol).new_name.value_or(symbol.name) == symbol.name ? nullptr : &symbol;
    }
    return nullptr;
  }

  // In a call of a function, only the result can depend on the name.
  void add_given(const Step& step) {
    verdict_.gives.push_back(result_key(*step.symbol));
    if (use.role != Role::kCalled || step.depth > 0 || step.symbol->subject == Subject::kClass)
      verdict_.gives.push_back(step.symbol->name);
  }

  // Whether another `import *` of the file now brings the same thing under its old name.
  bool is_starred_elsewhere(const std::string& name, const std::string& now) const {
    return last_part(now) == last_part(name) && std::ranges::any_of(file.scan.stars, [&](Value star) {
             return file.scan.terms.dotted(star) == parent_of(now);
           });
  }

  std::optional<Move> move_to(const Symbol* now, std::size_t last) const {
    if (now == nullptr) return std::nullopt;
    const Step& step = target.steps[last];
    const Symbol* module = now->subject == Subject::kModule ? now : now->owner;
    for (; module != nullptr && module->subject == Subject::kClass; module = module->owner) {
      // An import cannot take a name from a class.
      if (use.role == Role::kImported || !is_written(step)) return std::nullopt;
    }
    Move move{.part = {depth_of(step), target.written(now->name)},
              .module = target.written(module != nullptr ? module->name : std::string(parent_of(now->name))),
              .needs_import = !is_within(now->name, kTensorFlow)};
    add_routes(move, last);
    return move;
  }

  void add_routes(Move& move, std::size_t last) const {
    if (target.is_starred && last > 0)
      move.starred_from = target.written(target.steps[last - 1].symbol->name);
    for (std::size_t at = last; at-- > 0 && shows(target.steps[at]);) {
      const Step& step = target.steps[at];
      const std::optional<std::string>& name = changes.of(*step.symbol).new_name;
      // A step that is written has to exist as it is. One that is imported is mended at its import.
      if (name && (name == step.symbol->name || !is_written(step)))
        move.routes.push_back({depth_of(step), target.written(*name)});
    }
  }

  bool has_operator_fallback(const Symbol& method) const {
    const Symbol* owner = changes.of(*method.owner).now;
    for (std::string other = operator_fallback(last_part(method.name)); owner != nullptr && !other.empty();
         other = operator_fallback(other)) {
      if (owner->find(other) != nullptr) return true;
    }
    return false;
  }

  bool judge_member(const Step& step) {
    const Symbol& symbol = *step.symbol;
    const Changes::Fate& fate = changes.of(symbol);
    if (!fate.taken) return true;
    if (use.role == Role::kOperator && step.depth == 0 && has_operator_fallback(symbol)) return false;
    const std::optional<std::string>& now = fate.new_name;
    if (use.role == Role::kOverride) {
      add_hit(*fate.taken, step,
              now ? fmt::format("the library now calls {}, and not this override", last_part(*now))
                  : "the library no longer calls this override");
      return false;
    }
    if (!now || symbol.owner == nullptr || changes.of(*symbol.owner).new_name != parent_of(*now)) {
      if (shows(step))
        add_hit(*fate.taken, step, now ? "try " + target.written(*now) : advice_for_removal(symbol));
      return false;
    }
    const std::string name(last_part(*now));
    const bool is_here = is_written(step) && step.is_named;
    if (is_here) {
      verdict_.fix.members.push_back({depth_of(step), name});
      add_given(step);
    } else {
      verdict_.gets.push_back(symbol.name);
    }
    if (shows(step)) add_hit(*fate.taken, step, "write ." + name, is_here, is_here ? "" : symbol.name);
    return true;
  }

  void add_hit(const Reach& reach, const Step& step, std::string advice, bool is_mended = false,
               std::string origin = {}) {
    // Assigning to a name that is gone, or overriding it, raises nothing.
    const bool is_silent = (use.role == Role::kStored || use.role == Role::kOverride) && step.depth == 0;
    verdict_.hits.push_back({reach.finding, is_silent ? Severity::kRisky : reach.finding->severity,
                             std::move(advice), is_mended, std::move(origin)});
  }

  UseVerdict& verdict_;
};

}  // namespace

bool judge_names(const Meeting& meeting, UseVerdict& verdict) { return NameJudge(meeting, verdict).run(); }

}  // namespace gitapi::impact
