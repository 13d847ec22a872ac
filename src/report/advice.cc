#include "report/advice.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "report/alerts.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kKeepersNamed = 3;
constexpr std::size_t kLongestQuotation = 400;

std::string on_one_line(std::string_view text) {
  const std::string flat = replaced(text, "\n", " ");
  std::vector<std::string> words;
  for (const std::string_view word : split(flat, ' ')) {
    if (!trimmed(word).empty()) words.emplace_back(trimmed(word));
  }
  return clipped(join(words, " "), kLongestQuotation);
}

std::string own_words(const Finding& finding, Markup prose) {
  const std::string reason = on_one_line(finding.accepted.value_or(""));
  const std::string text = reason.empty() ? deprecation_text(finding) : reason;
  if (text.empty()) return {};
  const bool is_closed = std::string_view(".!?").find(text.back()) != std::string_view::npos;
  return fmt::format("{}{}{}", reason.empty() ? "It was deprecated: " : "", prose(text),
                     is_closed ? "" : ".");
}

// "It remains in v1", with the name that reaches it there.
std::string where_it_remains(const Findings& alike, const Naming& naming, const Background& background,
                             Markup code, Markup prose) {
  const auto kept = background.kept_on.find(alike.front()->fingerprint);
  if (kept == background.kept_on.end()) return {};
  const bool several = alike.size() > 1;
  const std::string symbol = read_name(naming, alike.front()->symbol).name;
  const std::string name =
      name_on_surface(naming, several ? parent_of(symbol) : symbol, kept->second.front());
  std::vector<std::string> surfaces;
  for (const std::string& surface : kept->second) surfaces.push_back(prose(shown_surface(naming, surface)));
  return fmt::format("{} in {}{}.", several ? "They remain" : "It remains",
                     list_of(std::move(surfaces), kKeepersNamed),
                     name.empty() ? "" : (several ? ", under " : ", as ") + code(name));
}

std::string_view general_advice(const Findings& alike) {
  const Finding& finding = *alike.front();
  const Event event = finding.rule->event;
  // No file says that one name became another: that is inferred.
  if (event == Event::kRenamed) return "Use the new name, after checking that it does the same.";
  if (names_its_replacement(finding)) return "Use the new name.";
  if (finding.affects == Affects{.subclasses = true}) return "Update the types that extend or implement it.";
  if (event != Event::kRemoved)
    return finding.affects.any() ? "Update the code that uses it, and recompile."
                                 : "Check the code that uses it.";
  return alike.size() > 1 ? "Stop using them." : "Stop using it.";
}

}  // namespace

std::string deprecation_text(const Finding& finding) {
  return finding.severity == Severity::kBreaking ? on_one_line(finding.deprecation) : std::string();
}

std::vector<std::string> steps_for(const Findings& alike, const Naming& naming, const Background& background,
                                   Markup code, Markup prose) {
  const Finding& finding = *alike.front();
  std::vector<std::string> steps;
  const auto add = [&](std::string step) {
    if (!step.empty() && std::ranges::find(steps, step) == steps.end()) steps.push_back(std::move(step));
  };
  add(own_words(finding, prose));
  if (!finding.replacement.empty() && alike.size() == 1 && !names_its_replacement(finding)) {
    std::vector<std::string> names;
    for (const std::string& name : finding.replacement) names.push_back(code(name));
    add(fmt::format("Try {} instead.", join(names, " or ")));
  }
  add(where_it_remains(alike, naming, background, code, prose));
  if (finding.severity != Severity::kBreaking) return steps;
  for (const Finding* each : alike) add(prose(each->advice.empty() ? each->rule->advice : each->advice));
  if (steps.empty()) steps.emplace_back(general_advice(alike));
  return steps;
}

}  // namespace gitapi::report
