#include "gitapi/engine/release_notes.h"

#include <algorithm>
#include <map>

#include "engine/credits.h"
#include "engine/rename_chains.h"

namespace gitapi::engine {
namespace {

// Findings to credit, and the commits that may have brought them.
struct Search {
  git::Range range;
  std::vector<const Finding*> findings;
};

void visit_line(Engine& engine, const git::Range& range, const NotesHooks& hooks,
                const std::function<void(const Review&)>& visit) {
  const auto emit = [&](Entry&& entry) {
    visit(entry.review);
    return true;
  };
  const WalkEnd end = engine.walk({.commits = {.range = range}, .emit = emit, .progress = hooks.progress});
  if (!end.cut_off.empty()) git::fail_shallow("the commits of this release");
}

Review net_difference(Engine& engine, const ObjectId& base, const ObjectId& head, const NotesHooks& hooks) {
  Review net = engine.diff(base, head);
  if (std::ranges::none_of(net.findings, is_removal) || std::ranges::none_of(net.findings, is_addition))
    return net;
  RenameChains chains;
  visit_line(engine, {.include = {head}, .exclude = {base}}, hooks,
             [&](const Review& review) { chains.add(review); });
  const Renames missed = chains.missed_by(net);
  return missed.empty() ? net : engine.diff(base, head, missed);
}

// Credits what the range's own line of commits did. A merge that is no pull request, as when
// someone pulled the main line into a branch, gives a further search: among the commits it merged.
std::vector<Search> credit_line(Engine& engine, const Search& search, const NotesHooks& hooks,
                                ReleaseNotes& notes) {
  Credits credits(search.findings);
  visit_line(engine, search.range, hooks, [&](const Review& review) { credits.offer(review); });

  std::map<ObjectId, Search> by_merge;
  for (const Finding* finding : search.findings) {
    const CommitInfo* commit = credits.credit_for(*finding);
    if (!commit) continue;
    notes.credits.insert_or_assign(finding->fingerprint, *commit);
    if (commit->parents.size() < 2 || commit->pull_request) continue;
    Search& inside = by_merge[commit->id];
    inside.range = {.include = {commit->parents.begin() + 1, commit->parents.end()},
                    .exclude = {commit->parents.front()}};
    inside.findings.push_back(finding);
  }
  std::vector<Search> further;
  further.reserve(by_merge.size());
  for (auto& [merge, inside] : by_merge) further.push_back(std::move(inside));
  return further;
}

void add_credits(Engine& engine, const ReleaseSpan& span, const NotesHooks& hooks, ReleaseNotes& notes) {
  Search whole{.range = {.include = {span.head}}};
  if (span.base) whole.range.exclude = {*span.base};
  for (const Finding& finding : notes.review.findings) whole.findings.push_back(&finding);
  std::vector<Search> searches = {whole};
  while (!searches.empty()) {
    const Search search = std::move(searches.back());
    searches.pop_back();
    std::ranges::move(credit_line(engine, search, hooks, notes), std::back_inserter(searches));
  }
}

}  // namespace

ReleaseNotes release_notes(Engine& engine, const git::Repository& repository, const ReleaseSpan& span,
                           const NotesHooks& hooks) {
  const CommitInfo head = repository.describe(span.head);
  const Person committer{.time = head.commit_time};
  ReleaseNotes notes{.name = span.name, .previous = span.previous, .date = iso_date(committer).substr(0, 10)};
  notes.review = span.base ? net_difference(engine, *span.base, span.head, hooks)
                           : engine.diff_trees({}, repository.commit(span.head).tree);
  notes.review.head = span.head;
  hooks.narrow(notes.review);
  if (!notes.review.findings.empty()) add_credits(engine, span, hooks, notes);
  if (const std::optional<Version> version = parse_version(span.previous)) {
    notes.next_version = next_version(*version, summarize(notes.review).bump);
  }
  return notes;
}

}  // namespace gitapi::engine
