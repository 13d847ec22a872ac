#include "impact/judge/calls/calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include "gitapi/model/text.h"
#include "gitapi/python/api/binding.h"
#include "gitapi/python/compare/compare.h"
#include "impact/judge/fates/proof.h"
#include "impact/resolve/arguments.h"

namespace gitapi::impact {
namespace {

using python::kCollected;
constexpr int kRefused = -2;

constexpr auto kMarkerNames = std::to_array<std::string_view>(
    {"nodefault", "novalue", "noarg", "notgiven", "notset", "notprovided", "unset", "unspecified", "missing",
     "sentinel", "marker", "omit", "undefined", "deprecated"});

// A string or a number is a value, whatever it spells.
bool is_marker(std::string_view value) {
  if (value == "object()" || value.starts_with("<object")) return true;
  if (value.empty() || value.starts_with('\'') || value.starts_with('"')) return false;
  const std::string letters = lower_case(replaced(replaced(value, "_", ""), " ", ""));
  return std::ranges::any_of(kMarkerNames,
                             [&](std::string_view name) { return letters.find(name) != letters.npos; });
}

int position_of(const SpelledSignature& signature, std::string_view name) {
  const auto params = signature.params();
  const auto found = std::ranges::find(params, name, &Parameter::name);
  return found == params.end() ? kRefused : static_cast<int>(found - params.begin());
}

class CallJudge {
 public:
  CallJudge(const Arguments& arguments, const std::vector<Reach>& findings, UseVerdict& verdict)
      : call_(arguments),
        findings_(findings),
        before_(findings.front().edit().signature_before),
        after_(findings.front().edit().signature_after),
        verdict_(verdict) {}

  void run() {
    // A call that never fitted the old signature is not broken by the change: it is written for the new one.
    if (before_.empty() || after_.empty() || !binds(call_, before_)) return;
    takers_ = bind_some(call_, before_).value_or(std::vector<int>());
    const std::size_t first_hit = verdict_.hits.size();
    for (std::size_t at = 0; at < takers_.size(); ++at) judge_argument(at);
    if (call_.is_open()) {
      judge_hidden_arguments();
    } else {
      judge_omissions();
    }
    plan_fix(first_hit);
  }

 private:
  bool is_positional(std::size_t at) const { return at < call_.positional; }
  const std::string& keyword(std::size_t at) const { return call_.keywords[at - call_.positional]; }
  const std::string& old_name(int taker) const {
    return before_.params()[static_cast<std::size_t>(taker)].name;
  }
  const std::string& new_name(int taker) const {
    return after_.params()[static_cast<std::size_t>(taker)].name;
  }

  int successor(int taker) const {
    for (const Reach& reach : findings_) {
      if (reach.rule().event == Event::kRenamed && reach.edit().before == old_name(taker))
        return position_of(after_, reach.edit().param);
    }
    if (const int same = position_of(after_, old_name(taker)); same != kRefused) return same;
    // A parameter that only a position can reach changes its name without a finding.
    const bool is_removed =
        std::ranges::any_of(findings_, [&](const Reach& reach) { return removes(reach, taker); });
    const bool has_heir = static_cast<std::size_t>(taker) < after_.params().size() &&
                          position_of(before_, new_name(taker)) == kRefused;
    return !is_removed && has_heir ? taker : kRefused;
  }

  // Whether the new parameter means what the old one did. A shared position or default only suggests it.
  bool is_proved(int taker, int meant) const { return is_same_keyword(old_name(taker), new_name(meant)); }

  bool removes(const Reach& reach, int taker) const {
    return reach.rule().event == Event::kRemoved && reach.edit().param == old_name(taker);
  }

  int new_taker(std::size_t at) const {
    const auto takers =
        bind_some(is_positional(at) ? Arguments{at + 1} : Arguments{0, {keyword(at)}}, after_);
    return takers ? takers->back() : kRefused;
  }

  // Blames the findings that pass the test. False where there is none.
  template <typename Test>
  bool blame(Test test, Severity severity, const std::string& advice, bool is_mended = false) {
    bool found = false;
    for (const Reach& reach : findings_) {
      if (!test(reach)) continue;
      found = true;
      verdict_.hits.push_back({reach.finding, severity, advice, is_mended});
    }
    return found;
  }

  void blame_or_any(const std::function<bool(const Reach&)>& test, Severity severity,
                    const std::string& advice, bool is_mended = false) {
    const auto is_breaking = [](const Reach& reach) {
      return reach.finding->severity == Severity::kBreaking;
    };
    if (!blame(test, severity, advice, is_mended) && !blame(is_breaking, severity, advice, is_mended))
      verdict_.unjudged = "its signature changed in a way that no finding describes";
  }

  void judge_argument(std::size_t at) {
    const int taker = takers_[at];
    const int now = new_taker(at);
    if (taker == kCollected) return judge_collected(at, now);
    const int meant = successor(taker);
    if (meant == now && now != kRefused) return doubt_position(at, taker, meant);
    const Severity severity = now == kCollected && meant == kRefused ? Severity::kRisky : Severity::kBreaking;
    if (meant == kRefused) {
      blame_or_any([&](const Reach& reach) { return removes(reach, taker); }, severity,
                   now == kCollected ? fmt::format("check that the library still reads {}", old_name(taker))
                                     : advice_for_removal(taker));
    } else if (is_positional(at)) {
      first_moved_ = std::min(first_moved_, at);
      blame_or_any([&](const Reach& reach) { return shifts(reach, taker, meant); }, severity, {}, true);
    } else if (after_.params()[static_cast<std::size_t>(meant)].passing == Parameter::Passing::kByPosition) {
      blame_or_any([&](const Reach& reach) { return is_change_of(reach, meant); }, severity,
                   fmt::format("pass {} by position", new_name(meant)));
    } else {
      renamed_[keyword(at)] = new_name(meant);
      // An old keyword that **kwargs takes may still be honoured, unless the new one is now missing.
      const bool is_needed = !after_.params()[static_cast<std::size_t>(meant)].default_value;
      blame_or_any([&](const Reach& reach) { return renames_to(reach, meant); },
                   now == kCollected && !is_needed ? Severity::kRisky : severity,
                   is_proved(taker, meant) ? fmt::format("write {}= for {}=", new_name(meant), keyword(at))
                                           : fmt::format("try {}= for {}=, and check that it means the same",
                                                         new_name(meant), keyword(at)),
                   true);
    }
  }

  std::string advice_for_removal(int taker) const {
    constexpr std::size_t kLongestSignature = 80;
    const std::string now = after_.text();
    return now.size() > kLongestSignature
               ? fmt::format("leave out {}", old_name(taker))
               : fmt::format("{} is gone, and it now takes {}", old_name(taker), now);
  }

  // As with keep_prob and rate, the value still arrives and may mean something else.
  void doubt_position(std::size_t at, int taker, int meant) {
    if (!is_positional(at) || is_proved(taker, meant)) return;
    const auto is_guess = [&](const Reach& reach) {
      return renames_to(reach, meant) && std::ranges::count(reach.edit().evidence, python::kSameBody) == 0;
    };
    blame(is_guess, Severity::kRisky,
          fmt::format("check that {} means what {} did", new_name(meant), old_name(taker)));
  }

  bool renames_to(const Reach& reach, int param) const {
    return reach.rule().event == Event::kRenamed && reach.edit().param == new_name(param);
  }

  bool is_change_of(const Reach& reach, int param) const {
    return reach.rule().event == Event::kChanged && reach.edit().param == new_name(param) &&
           reach.finding->kind() != "param.required";
  }

  // Whether the finding is why a parameter is no longer at its old position.
  bool shifts(const Reach& reach, int taker, int meant) const {
    const std::string& param = reach.edit().param;
    if (param.empty()) return false;
    const bool has_own =
        std::ranges::any_of(findings_, [&](const Reach& other) { return is_change_of(other, meant); });
    if (has_own) return is_change_of(reach, meant);
    if (reach.rule().event == Event::kAdded) return position_of(after_, param) < meant;
    if (reach.rule().event == Event::kRemoved) return position_of(before_, param) < taker;
    const int now = position_of(after_, param);
    return now >= 0 && is_change_of(reach, now) && (now < meant) != (position_of(before_, param) < taker);
  }

  // As in f(__first, *rest), which was f(*values): no caller may name it, so it is still one of those values.
  bool is_split_off(int param) const {
    const Parameter& now = after_.params()[static_cast<std::size_t>(param)];
    return !after_.data->varargs.empty() &&
           (is_hidden_parameter(now.name) || now.passing == Parameter::Passing::kByPosition);
  }

  // What `*` and `**` pass cannot be seen. It was probably meant for the collector that has gone.
  void judge_hidden_arguments() {
    const auto took_them = [&](const Reach& reach) {
      return (call_.more_positions && reach.finding->kind() == "varargs.removed") ||
             (call_.more_keywords && reach.finding->kind() == "kwargs.removed");
    };
    blame(took_them, Severity::kRisky, fmt::format("check that the arguments fit {}", after_.text()));
    verdict_.unjudged = "its signature changed, and the call does not show all its arguments";
    verdict_.may_differ |= std::ranges::any_of(findings_, changes_default);
  }

  void judge_collected(std::size_t at, int now) {
    if (now == kRefused) {
      const std::string_view kind = is_positional(at) ? "varargs.removed" : "kwargs.removed";
      blame_or_any([&](const Reach& reach) { return reach.finding->kind() == kind; }, Severity::kBreaking,
                   is_positional(at) ? "it takes no further positional arguments"
                                     : fmt::format("it no longer takes {}=", keyword(at)));
    } else if (now != kCollected && is_positional(at)) {
      if (is_split_off(now)) return;
      blame([&](const Reach& reach) { return reach.edit().param == new_name(now); }, Severity::kRisky,
            fmt::format("argument {} now goes to {}", at + 1, new_name(now)));
    } else if (now != kCollected && static_cast<std::size_t>(now) < call_.positional) {
      blame_or_any([&](const Reach& reach) { return reach.edit().param == new_name(now); },
                   Severity::kBreaking, fmt::format("{} is now passed twice", new_name(now)));
    }
  }

  void judge_omissions() {
    std::vector<bool> is_passed(after_.params().size());
    for (std::size_t at = 0; at < takers_.size(); ++at) {
      const int now = takers_[at] == kCollected ? new_taker(at) : successor(takers_[at]);
      if (now >= 0) is_passed[static_cast<std::size_t>(now)] = true;
    }
    for (std::size_t at = 0; at < is_passed.size(); ++at) {
      const Parameter& param = after_.params()[at];
      if (is_passed[at]) continue;
      if (!param.default_value) {
        blame_or_any(
            [&](const Reach& reach) {
              return reach.edit().param == param.name &&
                     (reach.rule().event == Event::kAdded || reach.finding->kind() == "param.required");
            },
            Severity::kBreaking, fmt::format("pass {}, which is now required", param.name));
      }
      for (const Reach& reach : findings_) {
        if (!changes_default(reach) || reach.edit().param != param.name) continue;
        verdict_.hits.push_back({reach.finding, reach.finding->severity, keep_default(reach.edit())});
      }
    }
  }

  std::string keep_default(const Edit& edit) const {
    const std::string& name = edit.param;
    if (is_marker(edit.before.value_or("")))
      return fmt::format("pass {}, or check that its new default suits", name);
    for (const SignaturePiece& piece : before_.pieces()) {
      // A default that is no literal is only described, in angle brackets.
      if (piece.param == name && piece.text.find('<') == std::string::npos)
        return fmt::format("pass {} to keep the old default", piece.text);
    }
    return fmt::format("pass {} to keep the old default", name);
  }

  // Renames the keywords, and names each positional argument from the first that moved. That is kept only
  // where the new call gives every value to the parameter that had it.
  void plan_fix(std::size_t first_hit) {
    Arguments fixed = call_;
    fixed.positional = std::min(first_moved_, call_.positional);
    std::vector<std::string> names;
    for (std::size_t at = fixed.positional; at < call_.positional; ++at) {
      const int meant = takers_[at] == kCollected ? kRefused : successor(takers_[at]);
      if (meant >= 0) names.push_back(new_name(meant));
    }
    for (std::string& name : fixed.keywords) name = renamed_.contains(name) ? renamed_[name] : name;
    fixed.keywords.insert(fixed.keywords.begin(), names.begin(), names.end());
    const auto takers = binds(fixed, after_) ? bind_some(fixed, after_) : std::nullopt;
    bool is_certain = takers && takers->size() == takers_.size() && (names.empty() || !call_.more_positions);
    for (std::size_t at = 0; is_certain && at < takers_.size(); ++at) {
      const int meant = takers_[at] == kCollected ? kRefused : successor(takers_[at]);
      is_certain = meant == kRefused ||
                   ((*takers)[at] == meant && (at < fixed.positional || is_proved(takers_[at], meant)));
    }
    for (Hit& hit : std::span(verdict_.hits).subspan(first_hit)) {
      hit.is_mended &= is_certain;
      if (!hit.advice.empty()) continue;
      hit.advice = is_certain ? fmt::format("pass {}= by name", join(names, "=, "))
                              : fmt::format("pass the arguments as {} takes them", after_.text());
    }
    if (!is_certain) return;
    verdict_.fix.keywords = renamed_;
    verdict_.fix.positions = names;
  }

  const Arguments& call_;
  const std::vector<Reach>& findings_;
  const SpelledSignature& before_;
  const SpelledSignature& after_;
  UseVerdict& verdict_;
  std::vector<int> takers_;  // of each argument, in the old signature
  std::size_t first_moved_ = std::numeric_limits<std::size_t>::max();
  std::map<std::string, std::string> renamed_;
};

}  // namespace

bool is_hidden_parameter(std::string_view name) {
  return name.starts_with('_') && name.find("__") != name.npos;
}

bool changes_default(const Reach& reach) {
  return reach.rule().event == Event::kDefaultChanged && !is_marker(reach.edit().after.value_or(""));
}

void judge_call(const Arguments& arguments, const std::vector<Reach>& findings, UseVerdict& verdict) {
  if (!findings.empty()) CallJudge(arguments, findings, verdict).run();
}

void judge_override(const Arguments& parameters, const std::vector<Reach>& findings, UseVerdict& verdict) {
  const auto names = [&](const std::string& name) {
    return std::ranges::count(parameters.keywords, name) > 0;
  };
  for (const Reach& reach : findings) {
    const Edit& edit = reach.edit();
    const Event event = reach.rule().event;
    if (edit.param.empty() || event == Event::kDefaultChanged) continue;
    const bool is_unfit = event == Event::kAdded     ? !names(edit.param) && !parameters.more_keywords
                          : event == Event::kRenamed ? names(edit.before.value_or(""))
                                                     : names(edit.param) && edit.kind() != "param.required";
    if (!is_unfit) continue;
    verdict.hits.push_back({reach.finding, Severity::kRisky,
                            fmt::format("let this override take {}", edit.signature_after.text())});
  }
}

}  // namespace gitapi::impact
