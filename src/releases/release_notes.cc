#include "gitapi/releases/release_notes.h"

#include <algorithm>

#include "gitapi/releases/advice.h"
#include "releases/line.h"
#include "releases/listed.h"

namespace gitapi::releases {
namespace {

// About all that is new since the last release, wherever the notes start.
std::optional<VersionAdvice> advice_for(engine::Engine& engine, const git::Repository& repository,
                                        const Releases& releases, const ReleaseSpan& span, const Review& net,
                                        const NotesHooks& hooks) {
  // A shallow clone may end before the last release, and that should not stop notes for a range.
  if (!span.name.empty() || (repository.is_shallow() && !releases.at(span.base.value_or(ObjectId{}))))
    return std::nullopt;
  const Release* last = releases.last_before(span.head);
  if (last == nullptr) return std::nullopt;
  const Summary changes =
      hooks.whole == nullptr && last->commit == span.base
          ? summarize(net)
          : summarize((hooks.whole ? *hooks.whole : engine).diff(last->commit, span.head));
  return advise(repository, releases, *last, span.head, changes);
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
  notes.advice = advice_for(engine, repository, releases, span, net, hooks);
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
