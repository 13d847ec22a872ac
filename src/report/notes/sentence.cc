#include "report/notes/sentence.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gitapi/model/text.h"
#include "report/advice.h"
#include "report/markdown/escape.h"
#include "report/markdown/finding.h"
#include "report/notes/reach.h"
#include "report/signature.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kOthersNamed = 3;

std::string capitalized(std::string text) {
  text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

std::string removals_sentence(const Findings& alike, const std::string& reach) {
  const Finding& first = *alike.front();
  std::vector<std::string> names;
  for (const Finding* finding : alike) names.push_back(markdown_code(last_part(finding->symbol)));
  return fmt::format("Removed from {}{}: {}", markdown_code(parent_of(first.symbol)), reach,
                     join(names, ", "));
}

// A binding is known by its own name, and not by its definition's.
std::string definitions_sentence(const Findings& alike, const std::string& reach) {
  const RuleInfo& rule = *alike.front()->rule;
  const bool removed = rule.event == Event::kRemoved;
  std::vector<std::string> names;
  for (const Finding* finding : alike) {
    const std::string name =
        rule.subject == Subject::kBinding ? finding->before.value_or(finding->after.value_or("")) : "";
    std::string item = markdown_code(name.empty() ? finding->symbol : name);
    if (!name.empty() && name != finding->symbol) item += " of " + markdown_code(finding->symbol);
    if (!finding->replacement.empty())
      item += fmt::format(" ({} {})", names_its_replacement(*finding) ? "now" : "try",
                          markdown_code(finding->replacement.front()));
    names.push_back(std::move(item));
  }
  return fmt::format("{} {}s{}: {}", removed ? "Removed" : "Deprecated", name_of(rule.subject), reach,
                     join(names, ", "));
}

// The symbol is named once.
std::string headlines_of(const Findings& alike) {
  const std::string opening = markdown_code(alike.front()->symbol) + ": ";
  std::string text;
  for (const Finding* finding : alike) {
    const std::string headline = markdown_headline(*finding);
    const bool repeats = !text.empty() && headline.starts_with(opening);
    text += (text.empty() ? "" : "; ") + headline.substr(repeats ? opening.size() : 0);
  }
  return capitalized(std::move(text));
}

}  // namespace

std::vector<std::string> as_code(std::vector<std::string> names) {
  for (std::string& name : names) name = markdown_code(name);
  return names;
}

std::string sentence_of(const ReleaseNotes& notes, const Findings& alike, bool in_full) {
  const Finding& first = *alike.front();
  std::string reach = reach_of(notes, first);
  if (!reach.empty()) reach = ", in " + markdown_text(reach);
  std::vector<std::string> others = other_names(first);
  std::string text;
  if (alike.size() > 1 && !changes_parameters(first)) {
    text = first.rule->is_about_definition() ? definitions_sentence(alike, reach)
                                             : removals_sentence(alike, reach);
    for (std::string& name : others) name.resize(parent_of(name).size());
  } else {
    text = headlines_of(alike);
    if (!first.alias_of.empty()) text += ", an alias of " + markdown_code(first.alias_of);
    text += reach;
  }
  const bool is_in_class = parent_of(first.symbol) != module_of(first);
  if (!others.empty() && (in_full || first.severity >= Severity::kRisky || !is_in_class))
    text += "; also " + list_of(as_code(std::move(others)), kOthersNamed);
  return text;
}

std::string migration_of(const ReleaseNotes& notes, const Findings& alike) {
  const Finding& finding = *alike.front();
  const bool breaks = finding.severity == Severity::kBreaking;
  std::vector<std::string> facts;
  if (breaks && changes_signature(finding)) {
    const SignatureChange change = compare_signatures(finding, false);
    facts.push_back(fmt::format("Was {}, now {}.", markdown_code(signature_text(change.before)),
                                markdown_code(signature_text(change.after))));
  }
  if (finding.affects.any())
    facts.push_back(fmt::format("This affects {}.", markdown_text(affects_text(finding))));
  // Where the files cannot tell, the reader needs to know what to check.
  if (!doubt_of(finding).empty()) facts.push_back(capitalized(markdown_text(doubt_of(finding))) + '.');

  const std::vector<std::string> steps =
      steps_for(alike, notes.review.naming, notes.background, markdown_code, markdown_text);
  facts.insert(facts.end(), steps.begin(), steps.end());
  return join(facts, " ");
}

}  // namespace gitapi::report
