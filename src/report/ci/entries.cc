#include "report/ci/entries.h"

#include <fmt/format.h>

#include <unordered_map>

#include "gitapi/model/text.h"
#include "report/groups.h"
#include "report/members.h"
#include "report/wording.h"

namespace gitapi::report {
namespace {

std::string cell_of(const Use& use) { return fmt::format("In cell {}.", use.cell); }

// A member that is worse off than its leader, or has lines of its own, must not hide behind it.
bool is_told_with(const Review& review, const Finding& leader, const Finding& member) {
  return member.uses.empty() && alarm_of(review, member) <= alarm_of(review, leader);
}

CiEntry entry_of(const Review& review, const Finding& finding, const Findings& members) {
  const Occurrence& place = finding.occurrences.front();
  CiEntry entry{.finding = &finding,
                .alarm = alarm_of(review, finding),
                .file = place.file,
                .line = place.line,
                .identity = finding.fingerprint,
                .lines = lines_of(finding)};
  // A reviewer reads the source, and may never open the generated file.
  if (!place.source_file.empty() && place.side == Side::kAfter) {
    entry.file = place.source_file;
    entry.line = place.source_line;
  }
  if (!place.shown.empty() && finding.message.find(place.shown) == std::string::npos) {
    entry.lines.push_back(fmt::format("Declared as: {}", place.shown));
  }
  if (finding.affects.any()) entry.lines.push_back(fmt::format("Affects: {}.", affects_text(finding)));
  if (const Findings rest = untold(finding, members); !rest.empty()) {
    const auto plain = [](std::string_view name) { return std::string(name); };
    entry.lines.push_back(
        fmt::format("With {}: {}.", members_count(rest), members_list(finding, rest, 3, plain)));
  }
  if (finding.unreleased) entry.waiver = "Unreleased";
  if (finding.accepted) entry.waiver = "Accepted: " + *finding.accepted;
  return entry;
}

void add_uses(const Review& review, const CiEntry& entry, std::vector<CiEntry>& entries) {
  std::unordered_map<std::string_view, int> in_file;
  for (const Use& use : entry.finding->uses) {
    CiEntry& copy = entries.emplace_back(entry);
    copy.is_use = true;
    copy.file = use.file;
    copy.line = use.line;
    copy.identity += fmt::format(":{}:{}", use.file, ++in_file[use.file]);
    // Without a policy to say otherwise, code that breaks is an error however unstable the API was.
    if (!review.verdict && entry.finding->severity == Severity::kBreaking) copy.alarm = Alarm::kError;
    if (use.cell > 0) copy.lines.push_back(cell_of(use));
    if (use.fixed) {
      copy.alarm = Alarm::kNote;
      copy.lines.emplace_back("This use has been fixed.");
    } else if (!use.advice.empty()) {
      copy.lines.push_back(use.advice);
    }
  }
}

}  // namespace

std::vector<CiEntry> ci_entries(const Review& review) {
  std::vector<CiEntry> entries;
  const auto add = [&](const Finding& finding, const Findings& members) {
    const CiEntry entry = entry_of(review, finding, members);
    // A pull request shows entries beside the files that it touches, and those of the uses may not be among
    // them.
    if (finding.uses.empty() || review.verdict) entries.push_back(entry);
    add_uses(review, entry, entries);
  };
  const Groups groups(review);
  for (const Finding* leader : groups.leaders()) {
    Findings told;
    Findings apart;
    for (const Finding* member : groups.members_of(*leader)) {
      (is_told_with(review, *leader, *member) ? told : apart).push_back(member);
    }
    add(*leader, told);
    for (const Finding* member : apart) add(*member, {});
  }

  // Services show entries that share an identity as one.
  std::unordered_map<std::string, int> seen;
  for (CiEntry& entry : entries) {
    if (const int count = ++seen[entry.identity]; count > 1) entry.identity += fmt::format("-{}", count);
  }
  return entries;
}

std::vector<CiNotice> ci_notices(const Review& review) {
  std::vector<CiNotice> notices;
  notices.reserve(review.diagnostics.size() + review.unjudged.size());
  for (const Diagnostic& diagnostic : review.diagnostics) {
    notices.push_back({alarm_of(diagnostic), diagnostic.file, diagnostic.line, sentence_of(diagnostic)});
  }
  for (const Use& use : review.unjudged) {
    notices.push_back(
        {Alarm::kWarning, use.file, use.line,
         fmt::format("{}Cannot judge this: {}", use.cell > 0 ? cell_of(use) + " " : "", use.advice)});
  }
  return notices;
}

}  // namespace gitapi::report
