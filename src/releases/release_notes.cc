#include "gitapi/releases/release_notes.h"

#include <algorithm>

#include "gitapi/releases/advice.h"
#include "gitapi/releases/reasons.h"
#include "gitapi/releases/surface_releases.h"
#include "gitapi/releases/unrecorded.h"
#include "releases/line.h"
#include "releases/listed.h"

namespace gitapi::releases {
namespace {

std::vector<std::string> uncompared_in(engine::Engine& engine, const Review& review, const ObjectId& base,
                                       const ObjectId& head) {
  const git::Repository& repository = engine.repository();
  return modules_of(
      find_unrecorded(engine, repository.commit(base).tree, repository.commit(head).tree, review));
}

// About all that is new since the last release, wherever the notes start.
std::optional<VersionAdvice> advice_for(engine::Engine& engine, const git::Repository& repository,
                                        const Releases& releases, const ReleaseSpan& span,
                                        const ReleaseNotes& notes, const NotesHooks& hooks) {
  // A shallow clone may end before the last release, and that should not stop notes for a range.
  if (!span.name.empty() || (repository.is_shallow() && !releases.at(span.base.value_or(ObjectId{}))))
    return std::nullopt;
  const Release* last = releases.last_before(span.head);
  if (last == nullptr) return std::nullopt;
  if (hooks.whole == nullptr && last->commit == span.base) {
    return notes.uncompared.empty() ? advise(repository, releases, *last, span.head, summarize(notes.review))
                                    : std::nullopt;
  }
  engine::Engine& whole = hooks.whole ? *hooks.whole : engine;
  Review all = whole.diff(last->commit, span.head);
  if (hooks.keeps_family)
    keep_family(repository, releases, engine.settings().policy.tag_prefix, span.head, all);
  if (!uncompared_in(whole, all, last->commit, span.head).empty()) return std::nullopt;
  return advise(repository, releases, *last, span.head, summarize(all));
}

}  // namespace

ReleaseNotes release_notes(engine::Engine& engine, const git::Repository& repository,
                           const Releases& releases, const ReleaseSpan& span, const NotesHooks& hooks) {
  const CommitInfo head = repository.describe(span.head);
  const Person committer{.time = head.commit_time};
  ReleaseNotes notes{.name = span.name, .previous = span.previous, .date = iso_date(committer).substr(0, 10)};
  git::Range range{.include = {span.head}};
  if (span.base) range.exclude = {*span.base};
  Review& net = notes.review;
  net = span.base ? engine.diff(*span.base, span.head)
                  : engine.diff_trees({}, repository.commit(span.head).tree);

  std::optional<Line> line;
  if (span.base && std::ranges::any_of(net.findings, is_removal) &&
      std::ranges::any_of(net.findings, is_addition)) {
    line = read_line(engine, range, hooks.progress);
    if (const Renames missed = line->renames.missed_by(net); !missed.empty())
      net = engine.diff(*span.base, span.head, missed);
  }
  net.head = span.head;
  if (hooks.keeps_family)
    keep_family(repository, releases, engine.settings().policy.tag_prefix, span.head, net);
  if (span.base) notes.uncompared = uncompared_in(engine, net, *span.base, span.head);
  notes.advice = advice_for(engine, repository, releases, span, notes, hooks);
  add_reasons(engine, net);
  hooks.narrow(net);
  if (!net.findings.empty()) {
    const ObjectId before = span.base ? repository.commit(*span.base).tree : ObjectId{};
    notes.background =
        listed_background(engine, net, before, repository.commit(span.head).tree, hooks.wants_members);
    if (!line) line = read_line(engine, range, hooks.progress);
    add_credits(engine, *line, net, hooks.progress, notes.background);
  }
  return notes;
}

}  // namespace gitapi::releases
