#include "report/notes/entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "gitapi/model/text.h"
#include "gitapi/report/links.h"
#include "report/markdown/escape.h"
#include "report/members.h"
#include "report/notes/additions.h"
#include "report/notes/parts.h"
#include "report/notes/reach.h"
#include "report/notes/sentence.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kCommitsCredited = 3;
constexpr std::size_t kGroupNames = 8;
constexpr std::size_t kDocumentedNames = 20;
// Fewer of a module's own names keep their entries, where a search finds the whole name.
constexpr std::size_t kFewestToJoin = 4;

std::string markdown_of(const Link& link) {
  return link.url.empty() ? link.text : fmt::format("[{}]({})", link.text, link.url);
}

bool is_class_member(const Finding& finding) {
  return finding.rule->subject >= Subject::kMethod && finding.rule->subject <= Subject::kEnumValue &&
         parent_of(finding.symbol) != module_of(finding);
}

// These come by the hundred. A definition's deprecation is not among them, since it has a message to show.
bool withdraws_definition(const Finding& finding) {
  const RuleInfo& rule = *finding.rule;
  return rule.is(Subject::kDefinition, Event::kRemoved) || rule.is(Subject::kBinding, Event::kRemoved) ||
         rule.is(Subject::kBinding, Event::kDeprecated);
}

// It lies inside what the leader names.
bool is_implied(const Finding& leader, const Finding& member) {
  const Subject subject = leader.rule->subject;
  return subject == Subject::kRecord ||
         (subject < Subject::kRecord && is_within(member.symbol, leader.symbol));
}

// No stable break goes unnamed, unless the leader implies it.
std::string names_in_group(const Finding& leader, Findings members) {
  const auto others = std::stable_partition(members.begin(), members.end(), [&](const Finding* member) {
    return member->severity == Severity::kBreaking && member->stability == Stability::kStable &&
           !is_implied(leader, *member);
  });
  const std::size_t named = member_names(leader, {members.begin(), others}).size();
  return members_list(leader, members, std::max(named, kGroupNames), markdown_code);
}

std::string documentation_line(const Findings& findings) {
  std::vector<std::string> names;
  for (const Finding* finding : findings) names.push_back(markdown_code(finding->symbol));
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names.empty() ? ""
                       : fmt::format("- Documentation changed for {}.\n", list_of(names, kDocumentedNames));
}

}  // namespace

std::string NotesEntries::credit(const Findings& findings, bool all_or_none) const {
  std::unordered_set<ObjectId> seen;
  std::vector<std::string> credits;
  for (const Finding* finding : findings) {
    const CommitInfo* commit = notes_.background.credit_for(*finding);
    if (commit == nullptr || !seen.insert(commit->id).second) continue;
    const std::optional<Link> request = request_link(options_, *commit);
    credits.push_back((request ? markdown_of(*request) + ", " : "") +
                      markdown_of(commit_link(options_, commit->id)));
  }
  if (credits.empty() || (all_or_none && credits.size() > kCommitsCredited)) return {};
  const std::size_t more = credits.size() - std::min(credits.size(), kCommitsCredited);
  credits.resize(credits.size() - more);
  return fmt::format(" ({}{})", join(credits, "; "), more > 0 ? fmt::format(" and {} more", more) : "");
}

// Findings with the same key make one entry: the edits to one signature, or the names that one class or
// module lost. Empty for a finding that stands alone.
std::string NotesEntries::entry_key(const Finding& finding) const {
  if (!untold(finding, groups_.members_of(finding)).empty() && !lists_its_members(groups_, finding))
    return {};
  const bool is_plain_removal = finding.rule->event == Event::kRemoved && finding.replacement.empty() &&
                                finding.rule->subject <= Subject::kSymbol && finding.overload.empty() &&
                                finding.occurrences.front().shown.empty();
  std::string key;
  if (changes_parameters(finding)) {
    key = fmt::format("{} {} {}", finding.symbol, finding.signature_before.text(),
                      finding.signature_after.text());
  } else if (withdraws_definition(finding) && !verbose()) {
    key = finding.kind();
  } else if (is_plain_removal && !verbose()) {
    key = fmt::format("{} {}", parent_of(finding.symbol),
                      notes_.background.kept_on.contains(finding.fingerprint));
  } else {
    return {};
  }
  for (const std::string& name : other_names(finding)) {
    if (!changes_parameters(finding) && last_part(name) != last_part(finding.symbol)) return {};
    (key += ' ') += changes_parameters(finding) ? name : parent_of(name);
  }
  return fmt::format("{} {} {} {} {} {}", key, name_of(finding.severity), name_of(finding.stability),
                     reach_of(notes_, finding), finding.accepted.value_or(""), finding.deprecation);
}

std::vector<Findings> NotesEntries::alike_together(const Findings& findings) const {
  std::vector<std::string> keys;
  std::map<std::string, std::size_t> counts;
  for (const Finding* finding : findings) ++counts[keys.emplace_back(entry_key(*finding))];
  std::vector<Findings> entries;
  std::map<std::string_view, std::size_t> shared;
  for (std::size_t at = 0; at < findings.size(); ++at) {
    const Finding& finding = *findings[at];
    const bool joins = !keys[at].empty() && (changes_parameters(finding) || is_class_member(finding) ||
                                             counts[keys[at]] >= kFewestToJoin);
    const std::size_t place =
        joins ? shared.try_emplace(keys[at], entries.size()).first->second : entries.size();
    if (place == entries.size()) entries.emplace_back();
    entries[place].push_back(&finding);
  }
  return entries;
}

std::string NotesEntries::group_of(const Finding& leader) const {
  const Findings members =
      verbose() ? groups_.members_of(leader) : untold(leader, groups_.members_of(leader));
  if (members.empty() || lists_its_members(groups_, leader)) return {};
  if (verbose()) {
    std::string lines;
    for (const Findings& alike : alike_together(members))
      lines += "\n  " + replaced(trimmed(entry(alike, false)), "\n", "\n  ");
    return lines;
  }
  const std::string own_reach = reach_of(notes_, leader);
  std::map<std::string, Findings> by_reach;
  for (const Finding* member : members) {
    const std::string reach = is_implied(leader, *member) ? own_reach : reach_of(notes_, *member);
    by_reach[reach == own_reach
                 ? ""
                 : fmt::format("*in {}:* ", reach.empty() ? "every surface" : markdown_text(reach))]
        .push_back(member);
  }
  std::vector<std::string> lists;
  lists.reserve(by_reach.size());
  for (const auto& [label, reached] : by_reach) lists.push_back(label + names_in_group(leader, reached));
  const std::vector<std::string> successors = successors_of(members, markdown_code);
  return fmt::format("\n  With {}: {}.{}", members_count(leader, members), join(lists, "; "),
                     successors.empty() ? "" : fmt::format(" Try {}.", join(successors, ", ")));
}

std::string NotesEntries::entry(const Findings& alike, bool marks_breaks) const {
  const Finding& first = *alike.front();
  const std::string migration = migration_of(notes_, alike);
  const bool is_long = changes_parameters(first);
  return fmt::format("- {}{}{}.{}{}{}\n",
                     marks_breaks && first.severity == Severity::kBreaking ? "**Breaking:** " : "",
                     sentence_of(notes_, alike, verbose()), credit(alike, false),
                     migration.empty() ? ""
                     : is_long         ? "\n  "
                                       : " ",
                     migration, group_of(first));
}

std::string NotesEntries::additions(const Findings& findings) const {
  std::map<std::string_view, Findings> modules;
  for (const Finding* finding : findings) modules[module_of(*finding)].push_back(finding);
  std::string text;
  for (const auto& [module, added] : modules) {
    text += added.size() == 1 ? entry(added, false)
                              : fmt::format("- {}{}.\n", additions_sentence(notes_, groups_, module, added),
                                            credit(added, true));
  }
  return text;
}

std::string NotesEntries::list(const Findings& findings, bool marks_breaks) const {
  Findings own;
  Findings added;
  Findings documented;
  for (const Finding* finding : findings) {
    const bool only_docs = finding->severity == Severity::kDocs;
    (verbose() ? own : only_docs ? documented : is_plain_addition(*finding) ? added : own).push_back(finding);
  }
  std::string changes;
  std::string lesser;
  for (const Findings& alike : alike_together(own))
    (alike.front()->severity >= Severity::kRisky ? changes : lesser) += entry(alike, marks_breaks);
  return changes + additions(added) + lesser + documentation_line(documented);
}

}  // namespace gitapi::report
