#include <algorithm>

#include "gitapi/kinds/param_kinds.h"
#include "gitapi/match/words.h"
#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/calls/default_value.h"
#include "python/compare/calls/signature_kinds.h"
#include "python/compare/calls/witness.h"
#include "python/compare/rules/subjects.h"

namespace gitapi::python::compare {
namespace {

constexpr int kGone = match::Alignment::kGone;

// Names each edit, and calls it breaking exactly where a call shows that it is.
class CallJudge {
 public:
  explicit CallJudge(SymbolSink& sink)
      : sink_(sink),
        calls_(*sink.pair().calls),
        before_(*sink.pair().before->member->signature),
        after_(*sink.pair().after->member->signature),
        keywords_only_(takes_only_keywords(sink.pair().after->name, sink.context().keyword_only)),
        binder_(sink.pair(), keywords_only_) {}

  void run() {
    for (std::size_t from = 0; from < calls_.before.size(); ++from) {
      const int to = calls_.alignment.successor[from];
      to == kGone ? judge_removed(from) : judge_kept(from, static_cast<std::size_t>(to));
    }
    for (std::size_t to = 0; to < calls_.after.size(); ++to) {
      if (calls_.alignment.predecessor[to] == kGone) judge_added(to);
    }
    judge_collectors();
  }

 private:
  Change& add(const RuleInfo& rule, const std::string& param = {}) {
    return sink_.add_to_callable(rule, param);
  }

  // Those who break are the users of the old name.
  Change& add_kept(const RuleInfo& rule, std::size_t from, std::size_t to) {
    Change& change = add(rule, calls_.after[to].name);
    charge_to(change, calls_.before[from]);
    return change;
  }

  // Every caller passes a required parameter, whatever it is called.
  void charge_to(Change& change, const Parameter& param) const {
    change.place.stability = stability_for(param);
  }

  Stability stability_for(const Parameter& param) const {
    const bool may_be_private = (sink_.pair().before->known() & sink_.pair().after->known()).traits;
    if (may_be_private && param.default_value && is_private_parameter(param.name))
      return Stability::kInternal;
    return sink_.stability_of(sink_.pair().before->name, param.default_value ? param.name : "");
  }

  // `def add(_key, **params)` keeps its name out of the way of keywords, and `__key` says "by position".
  void spare_private_keyword(Change& change, const Parameter& param) const {
    const bool is_marked = param.name.starts_with("__")
                               ? !param.name.ends_with("__")
                               : is_private_parameter(param.name) && !before_.kwargs.empty();
    if (calls_.exact && param.passing == Parameter::Passing::kEitherWay && is_marked)
      change.place.stability = Stability::kInternal;
  }

  // A shift that reaches only private parameters breaks no public call.
  void spare_private_shift(Change& change, std::size_t first) const {
    const auto is_internal = [&](const Parameter& param) {
      return stability_for(param) == Stability::kInternal;
    };
    if (before_.varargs.empty() &&
        std::ranges::all_of(calls_.before.first(binder_.places()).subspan(first), is_internal))
      change.place.stability = Stability::kInternal;
  }

  void charge_to_all_callers(Change& change) const {
    change.place.stability = sink_.stability_of(sink_.pair().before->name, {});
  }

  // An experimental or private parameter that shifts a stable one, or *args, breaks stable callers.
  void charge_for_shift(Change& change, std::size_t first) const {
    if (keywords_only_ || binder_.operands()) return;
    if (!says_experimental(change.edit.param) && !is_private_parameter(change.edit.param)) return;
    for (std::size_t from = first, places = binder_.places(); from < places; ++from) {
      const int to = calls_.alignment.successor[from];
      if (to == kGone || to == static_cast<int>(from) || says_experimental(calls_.before[from].name) ||
          stability_for(calls_.before[from]) == Stability::kInternal)
        continue;
      if (show_break(change, {by_position(from)})) return charge_to_all_callers(change);
    }
    if (!before_.varargs.empty() && calls_.before.size() != calls_.after.size())
      charge_to_all_callers(change);
  }

  bool show_break(Change& change, const std::vector<Arguments>& calls) const {
    std::optional<Call> witness = binder_.witness(calls);
    if (!witness) return false;
    change.edit.severity = kBreaking;
    change.edit.witness = std::move(witness);
    return true;
  }

  Arguments by_keyword(std::size_t from) const {
    return binder_.call_with(std::min(from, binder_.required()), calls_.before[from].name);
  }
  Arguments by_position(std::size_t at) const {
    return binder_.call_with(std::max(at + 1, binder_.required()));
  }
  Arguments all_by_position() const { return binder_.call_with(binder_.places()); }

  // Empty where the rule's own fits.
  std::string_view advice_on_removed(std::size_t from) const {
    if (!after_.kwargs.empty() && calls_.before[from].passing != Parameter::Passing::kByPosition)
      return "Pass it by keyword, and check that it still has an effect.";
    const bool shifts_others = !keywords_only_ && from + 1 < binder_.places();
    const bool may_have_heir = std::ranges::count(calls_.alignment.predecessor, kGone) > 0 ||
                               std::ranges::any_of(calls_.after, [](const Parameter& param) {
                                 return param.default_value.has_value();
                               });
    if (may_have_heir)
      return shifts_others ? "" : "Check whether another parameter takes its place before you drop it.";
    return shifts_others ? "Drop the argument, pass any later ones by keyword, and check that the call still "
                           "does what it should."
                         : "Drop the argument, and check that the call still does what it should.";
  }

  // `**options: Unpack[Options]`
  bool is_declared_keyword(const std::string& name) const {
    const auto& types = sink_.pair().after->member->typing().call.params;
    const auto type = types.find(after_.kwargs);
    if (type == types.end() || type->second->name != "typing.Unpack" || type->second->arguments.empty())
      return false;
    const Namespace* keys = sink_.context().classes.find_any(Side::kAfter, type->second->arguments[0]->name);
    return keys != nullptr && keys->find(name) != nullptr;
  }

  // For a parameter that has gone, though no call breaks. Empty where its value may now be ignored.
  std::string_view why_still_taken(std::size_t from) const {
    const Parameter& param = calls_.before[from];
    if (binder_.keeps_keyword(from)) return "the old keyword is still accepted";
    if (param.passing == Parameter::Passing::kByPosition)
      return before_.varargs.empty() && from >= calls_.after.size()
                 ? "the new *args takes it in its old place"
                 : "";
    if (from < binder_.places()) return {};
    if (is_declared_keyword(param.name)) return "the type of **kwargs declares it";
    const std::optional<BodyEvidence> body =
        body_of(*sink_.pair().after, *sink_.context().surface().after.api);
    const auto is_same = [&](const Parameter& each) {
      return each.name == param.name && each.default_value == param.default_value &&
             each.passing != Parameter::Passing::kByPosition;
    };
    return body && std::ranges::any_of(body->passed_on, is_same)
               ? "**kwargs passes it on to a function that takes it"
               : "";
  }

  void judge_removed(std::size_t from) {
    const Parameter& param = calls_.before[from];
    Change& change = add(kParamRemoved, param.name);
    change.edit.before = param.name;
    const bool has_place = from < binder_.places();
    if (!show_break(change, has_place ? std::vector{by_keyword(from), by_position(from), all_by_position()}
                                      : std::vector{by_keyword(from)})) {
      set_effect(change, kRisky, "calls that pass it still run, but it now goes to *args or **kwargs");
      if (const std::string_view reason = why_still_taken(from); !reason.empty())
        set_effect(change, kCompatible, reason);
    }
    change.edit.advice = advice_on_removed(from);
    charge_to(change, param);
    if (has_place) charge_for_shift(change, from);
  }

  void judge_kept(std::size_t from, std::size_t to) {
    const Parameter& before = calls_.before[from];
    const Parameter& after = calls_.after[to];
    if (before.name != after.name && before.passing != Parameter::Passing::kByPosition) {
      Change& change = add_kept(kParamRenamed, from, to);
      set_values(change, before.name, after.name);
      spare_private_keyword(change, before);
      if (std::ranges::count(calls_.proven, before.name) > 0) change.edit.evidence = {std::string(kSameBody)};
      if (!change.edit.evidence.empty() ||
          match::Name(before.name).letters == match::Name(after.name).letters)
        change.edit.advice = "Use the new keyword.";
      if (binder_.keeps_keyword(from)) {
        set_effect(change, kCompatible,
                   before.name == "_" ? "nobody passes a placeholder by keyword"
                                      : "the old keyword is still accepted");
      } else if (!show_break(change, {by_keyword(from)})) {
        set_effect(change, kRisky, "the old keyword still runs, but now goes to **kwargs");
        if (from < binder_.places()) show_break(change, {by_position(from)});
      }
    }
    if (before.passing != after.passing) judge_passing(from, to);
    if (calls_.alignment.moved[from] && !keywords_only_) {
      Change& change = add_kept(kParamMoved, from, to);
      set_values(change, std::to_string(from + 1), std::to_string(to + 1));
      if (!show_break(change, {by_position(std::min(from, to)), all_by_position()}))
        change.edit.severity = kRisky;
      charge_for_shift(change, std::min(from, to));
    }
    if (before.default_value && !after.default_value) {
      Change& change = add(kParamRequired, after.name);
      change.edit.before = before.default_value;
      charge_to_all_callers(change);
      if (!show_break(change, {binder_.call_with(binder_.required()), binder_.call_with(0)}))
        change.edit.severity = kRisky;
    } else if (!before.default_value && after.default_value) {
      add(kParamOptional, after.name).edit.after = after.default_value;
    } else if (before.default_value) {
      judge_default(from, to, *before.default_value, *after.default_value);
    }
  }

  void judge_default(std::size_t from, std::size_t to, const std::string& before, const std::string& after) {
    if (calls_.exact
            ? same_source_default(before, after, sink_.pair().before->known() == sink_.pair().after->known())
            : same_default(before, after, sink_.context().classes))
      return;
    Change& change = add_kept(kParamDefaultChanged, from, to);
    set_values(change, before, after);
    weigh_default(sink_, calls_.before[from], calls_.after[to], change);
  }

  void judge_passing(std::size_t from, std::size_t to) {
    using enum Parameter::Passing;
    const auto text = [](Parameter::Passing passing) {
      return passing == kByKeyword    ? "keyword-only"
             : passing == kByPosition ? "positional-only"
                                      : "positional or keyword";
    };
    const Parameter& before = calls_.before[from];
    const Parameter& after = calls_.after[to];
    Change& change = add_kept(kPassingChanged, from, to);
    set_values(change, text(before.passing), text(after.passing));
    // One * or / changes all the parameters beside it.
    if (calls_.exact) change.kinship.group = "passing of " + sink_.pair().after->member->facts().origin;
    if (after.passing == kByPosition) spare_private_keyword(change, before);
    if (after.passing != kEitherWay) {
      if (!show_break(change, {after.passing == kByKeyword ? by_position(from) : by_keyword(from)}))
        set_effect(change, kRisky,
                   "calls that pass it the other way still run, but it goes to *args or **kwargs");
      return;
    }
    set_effect(change, kCompatible, "");
    const std::optional<std::size_t> pushed = before.passing == kByKeyword ? first_pushed(to) : std::nullopt;
    if (pushed && show_break(change, {by_position(*pushed)})) {
      change.edit.impact = "calls that pass later parameters by position bind differently";
      charge_for_shift(change, *pushed);
    }
  }

  // The first old position of a parameter that the one at `to` has pushed along.
  std::optional<std::size_t> first_pushed(std::size_t to) const {
    const std::size_t places = binder_.places();
    for (std::size_t later = to + 1; later < calls_.after.size(); ++later) {
      const int from = calls_.alignment.predecessor[later];
      if (from == kGone || calls_.alignment.moved[static_cast<std::size_t>(from)]) continue;
      const bool by_keyword_alone = static_cast<std::size_t>(from) >= places ||
                                    calls_.after[later].passing == Parameter::Passing::kByKeyword;
      if (!by_keyword_alone && static_cast<std::size_t>(from) < later) return from;
    }
    return std::nullopt;
  }

  void judge_added(std::size_t to) {
    const Parameter& param = calls_.after[to];
    Change& change = add(kParamAdded, param.name);
    change.edit.after = param.name;
    if (!param.default_value) {
      change.edit.wording = "{symbol}: new required parameter {param}";
      change.edit.impact = "it is required, so existing calls break";
      change.edit.advice = kParamRequired.advice;
      charge_to_all_callers(change);
      if (!show_break(change, {binder_.call_with(binder_.required()), binder_.call_with(0)}))
        change.edit.severity = kRisky;
    } else if (keywords_only_ || param.passing == Parameter::Passing::kByKeyword) {
      return;
    } else if (const std::optional<std::size_t> pushed = first_pushed(to)) {
      if (show_break(change, {by_position(*pushed)})) {
        change.edit.wording = "{symbol}: new parameter {param}, inserted before others";
        change.edit.impact = "calls that pass later parameters by position bind differently";
      }
      charge_for_shift(change, *pushed);
      spare_private_shift(change, *pushed);
    } else if (!before_.varargs.empty() && !after_.varargs.empty()) {
      // Newer generators list a keyword-only parameter just like this.
      set_effect(change, kRisky,
                 calls_.exact ? "it takes a value that went to *args"
                              : "unless it is keyword-only, it takes a value that went to *args");
      charge_to_all_callers(change);
    }
  }

  void judge_collectors() {
    if (before_.varargs.empty() && !after_.varargs.empty()) add(kVarargsAdded).edit.after = after_.varargs;
    if (before_.kwargs.empty() && !after_.kwargs.empty()) add(kKwargsAdded).edit.after = after_.kwargs;
    if (!before_.varargs.empty() && after_.varargs.empty()) {
      Change& change = add(kVarargsRemoved);
      change.edit.before = before_.varargs;
      if (keywords_only_ ||
          !show_break(change, {by_position(std::max(calls_.before.size(), calls_.after.size()))})) {
        set_effect(change, kCompatible, "it takes only keywords");
      }
    }
    if (!before_.kwargs.empty() && after_.kwargs.empty()) {
      Change& change = add(kKwargsRemoved);
      change.edit.before = before_.kwargs;
      show_break(change, {binder_.call_with(binder_.required(), binder_.unused_keyword())});
    }
  }

  SymbolSink& sink_;
  const Calls& calls_;
  const Signature& before_;
  const Signature& after_;
  bool keywords_only_;
  Binder binder_;
};

}  // namespace

void judge_parameters(SymbolSink& sink) { CallJudge(sink).run(); }

}  // namespace gitapi::python::compare
