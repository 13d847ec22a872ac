#include "gitapi/fold/fold.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "fold/causes.h"
#include "fold/grouping.h"
#include "gitapi/model/filter.h"
#include "gitapi/model/free_memory.h"
#include "gitapi/model/text.h"

namespace gitapi::fold {
namespace {

// All that two changes must share to fold. Where the format names the cause, their symbols do not matter.
auto what(const Change& change) {
  const Edit& edit = change.edit;
  const std::string_view cause = change.kinship.cause;
  const auto unless_caused = [&](std::string_view text) { return cause.empty() ? text : std::string_view(); };
  const std::string_view member = change.kinship.is_member ? last_part(change.place.symbol) : "";
  return std::tuple<const RuleInfo*, Severity, std::string_view, std::string_view, std::string_view,
                    const std::optional<std::string>&, const std::optional<std::string>&,
                    const std::optional<std::string>&, std::string_view, bool>(
      edit.rule, edit.severity, cause.empty() ? member : cause, unless_caused(last_part(change.place.from)),
      edit.param, edit.before.get(), edit.after.get(), edit.accepted.get(), unless_caused(edit.overload),
      cause.empty());
}

struct SameEdit {
  std::size_t operator()(const Change* change) const {
    const TextHash hash;
    const auto key = what(*change);
    return hash(std::get<2>(key)) ^ 3 * hash(std::get<3>(key)) ^ 5 * hash(std::get<4>(key)) ^
           7 * hash(change->edit.after ? *change->edit.after : std::string_view()) ^
           11 * hash(change->edit.before ? *change->edit.before : std::string_view()) ^
           13 * hash(std::get<8>(key)) ^ hash(change->edit.kind());
  }
  bool operator()(const Change* a, const Change* b) const { return what(*a) == what(*b); }
};

// The one that a person would name comes first: the base class, under its plainest name.
auto rank(const Change& change) {
  const Occurrence& place = change.place;
  const std::vector<std::string>* lineage = change.kinship.lineage;
  const std::string_view owner = change.kinship.is_member ? parent_of(place.symbol) : place.symbol;
  const bool own_name =
      lineage == nullptr || lineage->empty() || last_part(lineage->front()) == last_part(owner);
  return std::tuple(change.kinship.adopted, change.kinship.derived, lineage != nullptr ? lineage->size() : 0,
                    -static_cast<int>(place.stability), !own_name, std::ranges::count(place.symbol, '.'),
                    std::string_view(place.symbol), std::string_view(place.surface),
                    std::string_view(place.from), -static_cast<int>(place.file.size()),
                    std::string_view(place.file), place.line, std::string_view(change.edit.overload));
}

bool descends_from(const Kinship& heir, const Kinship& ancestor) {
  return heir.lineage != nullptr && ancestor.lineage != nullptr && !ancestor.lineage->empty() &&
         std::ranges::find(*heir.lineage, ancestor.lineage->front()) != heir.lineage->end();
}

// A nested message is recorded in its parent and again in a file of its own.
bool is_same_place(const Occurrence& a, const Occurrence& b) {
  return std::tie(a.symbol, a.surface, a.from, a.shown) == std::tie(b.symbol, b.surface, b.from, b.shown);
}

// `kinship` becomes that of the first change, less what another does not share.
void fold_cause(const std::vector<Change*>& changes, Finding& finding, Kinship& kinship) {
  std::vector<std::pair<decltype(rank(*changes[0])), Change*>> ranked;
  ranked.reserve(changes.size());
  for (Change* change : changes) ranked.emplace_back(rank(*change), change);
  std::ranges::sort(
      ranked, {}, [](const auto& item) -> const auto& { return item.first; });

  Change& first = *ranked[0].second;
  kinship = std::move(first.kinship);
  static_cast<Edit&>(finding) = std::move(first.edit);
  finding.occurrences.reserve(ranked.size());
  finding.occurrences.push_back(std::move(first.place));
  for (const auto& [key, change] : std::span(ranked).subspan(1)) {
    finding.affects = finding.affects | change->edit.affects;
    if (change->kinship.group.empty()) kinship.group.clear();
    if (is_same_place(finding.occurrences.back(), change->place)) continue;
    Occurrence& place = finding.occurrences.emplace_back(std::move(change->place));
    place.inherited = descends_from(change->kinship, kinship);
    if (change->edit.signature_before != finding.signature_before ||
        change->edit.signature_after != finding.signature_after ||
        change->edit.overload != finding.overload) {
      place.edit = std::make_shared<const Edit>(std::move(change->edit));
    }
  }
  derive_from_occurrences(finding);
}

// A reader dismisses a break that is headed by an internal or experimental base, though it reaches stable
// classes. The fingerprint stays the base's, which no further heir changes.
void head_by_strictest(Finding& finding) {
  std::vector<Occurrence>& places = finding.occurrences;
  const auto strictest = std::ranges::find_if(places, [&](const Occurrence& place) {
    return place.stability == finding.stability && !place.generated;
  });
  if (finding.severity < Severity::kRisky || strictest == places.begin() || strictest == places.end()) return;
  if (strictest->edit) {
    const auto own = std::make_shared<const Edit>(finding);
    for (Occurrence& place : places) place.edit = place.edit ? place.edit : own;
    take_signatures(finding, *strictest->edit);
  }
  std::rotate(places.begin(), strictest, strictest + 1);
  derive_from_occurrences(finding);
}

bool comes_first(const Finding& a, const Finding& b) {
  if (a.severity != b.severity) return a.severity > b.severity;
  if (a.stability != b.stability) return a.stability > b.stability;
  if (const int order = a.symbol.compare(b.symbol); order != 0) return order < 0;
  // A rename comes before the changes that are told under its new name.
  if (a.from.empty() != b.from.empty()) return b.from.empty();
  return std::tie(a.rule->kind, a.param, a.before, a.after, a.from, a.accepted, a.surfaces, a.overload) <
         std::tie(b.rule->kind, b.param, b.before, b.after, b.from, b.accepted, b.surfaces, b.overload);
}

// Findings are large, so they are ordered by position, and each is then moved once.
void sort_together(std::vector<Finding>& findings, std::vector<Kinship>& kinship) {
  std::vector<std::size_t> order(findings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order,
                    [&](std::size_t a, std::size_t b) { return comes_first(findings[a], findings[b]); });
  for (std::size_t start = 0; start < order.size(); ++start) {
    if (order[start] == start) continue;
    std::pair first(std::move(findings[start]), std::move(kinship[start]));
    std::size_t at = start;
    for (; order[at] != start; at = std::exchange(order[at], at)) {
      findings[at] = std::move(findings[order[at]]);
      kinship[at] = std::move(kinship[order[at]]);
    }
    order[at] = at;
    findings[at] = std::move(first.first);
    kinship[at] = std::move(first.second);
  }
}

// One edit can be breaking on one surface and not on another. The most severe keeps the fingerprint.
void separate_fingerprints(std::vector<Finding>& findings) {
  std::unordered_set<std::string_view> used(findings.size());
  for (Finding& finding : findings) {
    while (!used.insert(finding.fingerprint).second)
      finding.fingerprint = fingerprint_of(finding, {.symbol = finding.fingerprint});
  }
}

using Cause = std::vector<Change*>;  // in the order of their addresses

// The one with the last change comes first.
std::vector<Cause> causes_of(std::vector<Change>& changes) {
  std::unordered_map<const Change*, std::vector<Change*>, SameEdit, SameEdit> by_edit(changes.size());
  for (Change& change : changes) by_edit[&change].push_back(&change);
  std::vector<Cause> causes;
  for (const auto& [first, same] : by_edit) {
    for (Cause& cause : split_by_cause(same)) causes.push_back(std::move(cause));
  }
  std::ranges::sort(causes, std::greater(), [](const Cause& cause) { return cause.back(); });
  return causes;
}

// Gives the system back the pages of the changes after `last`, once they are many. shrink_to_fit would copy
// the others, and a large comparison has no room for all its changes beside all its findings.
void release_after(const Change* last, std::vector<Change>& changes) {
  constexpr std::size_t kLeastBytes = std::size_t{8} << 20;
  const auto kept = static_cast<std::size_t>(last + 1 - changes.data());
  std::size_t bytes = (changes.size() - kept) * sizeof(Change);
  if (bytes < kLeastBytes) return;
  changes.resize(kept);
  const auto page = static_cast<std::size_t>(getpagesize());
  void* spare = changes.data() + kept;
  if (std::align(page, page, spare, bytes) != nullptr) madvise(spare, bytes / page * page, MADV_DONTNEED);
}

}  // namespace

std::vector<Finding> fold_changes(std::vector<Change> changes) {
  std::vector<Cause> causes = causes_of(changes);
  note_freed_memory(changes.size() * sizeof(Change));
  std::vector<Finding> findings;
  std::vector<Kinship> kinship;
  findings.reserve(causes.size());
  kinship.reserve(causes.size());
  for (const Cause& cause : causes) {
    release_after(cause.back(), changes);
    fold_cause(cause, findings.emplace_back(), kinship.emplace_back());
  }
  std::vector<Cause>().swap(causes);
  std::vector<Change>().swap(changes);
  sort_together(findings, kinship);
  separate_fingerprints(findings);
  note_freed_memory(findings.size() * sizeof(Change));
  group_findings(findings, kinship);
  for (Finding& finding : findings) head_by_strictest(finding);
  return findings;
}

}  // namespace gitapi::fold
