#include "report/notes/additions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "gitapi/model/text.h"
#include "report/markdown/escape.h"
#include "report/notes/parts.h"
#include "report/notes/reach.h"

namespace gitapi::report {
namespace {

// A first release brings hundreds of names to a module.
constexpr std::size_t kAddedNames = 50;

std::string_view name_in(std::string_view module, std::string_view symbol) {
  return symbol != module && is_within(symbol, module) ? symbol.substr(module.size() + 1) : symbol;
}

// A second name that came with it may be the one that people will look for.
std::string second_name(std::string_view module, const Finding& finding) {
  if (finding.rule->subject > Subject::kFunction) return {};
  const std::vector<std::string> others = other_names(finding);
  return others.empty() ? "" : fmt::format(" (also {})", markdown_code(name_in(module, others.front())));
}

std::string new_name(std::string_view module, const Finding& finding) {
  // A compiled name, such as a getter's, is not the one that users write.
  const std::string& declaration = finding.occurrences.front().shown;
  if (!declaration.empty() && declaration.find(last_part(finding.symbol)) == std::string::npos)
    return fmt::format("{} in {}", markdown_code(declaration),
                       markdown_code(name_in(module, parent_of(finding.symbol))));
  const Subject subject = finding.rule->subject;
  const bool is_called = subject == Subject::kFunction || subject == Subject::kMethod;
  return markdown_code(fmt::format("{}{}", name_in(module, finding.symbol), is_called ? "()" : ""));
}

std::vector<std::string> new_names(std::string_view module, const Findings& findings) {
  std::vector<std::string> names;
  for (const Finding* finding : findings) {
    names.push_back(new_name(module, *finding) + second_name(module, *finding));
  }
  names.erase(std::unique(names.begin(), names.end()), names.end());  // overloads
  return names;
}

std::vector<std::string> new_parameters(const Groups& groups, std::string_view module,
                                        const Findings& findings) {
  std::vector<std::string> names;
  for (auto first = findings.begin(); first != findings.end();) {
    std::vector<std::string> params;
    Findings members;
    auto next = first;
    for (; next != findings.end() && (*next)->symbol == (*first)->symbol; ++next) {
      if (std::ranges::find(params, (*next)->param) == params.end()) params.push_back((*next)->param);
      if (lists_its_members(groups, **next)) continue;
      for (const Finding* member : groups.members_of(**next)) {
        if (member->symbol != (*first)->symbol) {
          members.push_back(member);
        } else if (!member->param.empty()) {
          params.push_back(member->param);
        }
      }
    }
    names.push_back(
        markdown_code(fmt::format("{}({})", name_in(module, (*first)->symbol), join(params, ", "))) +
        (members.empty() ? "" : " with " + members_count(members)));
    first = next;
  }
  return names;
}

// "new a, b; aliases c; new parameters f(x)".
std::string clauses_of(const Groups& groups, std::string_view module, const Findings& findings) {
  Findings fresh;
  Findings aliases;
  Findings params;
  Findings shipped;
  for (const Finding* finding : findings) {
    (finding->rule->event != Event::kAdded ? shipped
     : !finding->param.empty()             ? params
     : finding->alias_of.empty()           ? fresh
                                           : aliases)
        .push_back(finding);
  }
  std::vector<std::string> clauses;
  const auto add = [&](std::string_view label, std::vector<std::string> names) {
    if (!names.empty())
      clauses.push_back(fmt::format("{} {}", label, list_of(std::move(names), kAddedNames)));
  };
  add("new", new_names(module, fresh));
  add("shipped", new_names(module, shipped));
  add(aliases.size() == 1 ? "new alias" : "new aliases", new_names(module, aliases));
  add(params.size() == 1 ? "new parameter in" : "new parameters in", new_parameters(groups, module, params));
  return join(clauses, "; ");
}

}  // namespace

std::string additions_sentence(const ReleaseNotes& notes, const Groups& groups, std::string_view module,
                               const Findings& added) {
  std::vector<std::string> remarks;
  std::map<std::string, Findings> by_reach;
  for (const Finding* finding : added) {
    if (finding->symbol != module) {
      by_reach[reach_of(notes, *finding)].push_back(finding);
    } else if (remarks.empty()) {
      remarks.emplace_back("new module");
    }
  }
  std::vector<std::string> sentences;
  for (const auto& [reach, findings] : by_reach) {
    const bool shared = by_reach.size() == 1 || reach.empty();
    if (shared && !reach.empty()) remarks.push_back("in " + markdown_text(reach));
    sentences.push_back((shared ? "" : fmt::format("*in {}:* ", markdown_text(reach))) +
                        clauses_of(groups, module, findings));
  }
  return fmt::format(
      "{}{}{}{}",
      is_about_definition(*added.front()) ? std::string(definitions_title()) : markdown_code(module),
      remarks.empty() ? "" : fmt::format(" ({})", join(remarks, ", ")), sentences.empty() ? "" : ": ",
      join(sentences, "; "));
}

}  // namespace gitapi::report
