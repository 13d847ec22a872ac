#include "gitapi/releases/changelog_spans.h"

#include <algorithm>

#include "gitapi/git/revisions.h"

namespace gitapi::releases {

std::vector<ReleaseSpan> spans_since(const git::Repository& repository, const Releases& releases,
                                     const std::string& start) {
  const std::optional<Version> version = parse_version(start);
  const std::optional<ObjectId> commit = version ? std::nullopt : git::try_resolve(repository, start);
  if (version ? family_of(version->prefix) != releases.family() : !commit) return {};
  const auto is_later = [&](const Release& release) {
    return version ? *version < release.version : commit && repository.commit(*commit).time < release.time;
  };
  std::vector<ReleaseSpan> spans;
  const auto add = [&](const Release* previous, const ObjectId& head, const std::string& name) {
    ReleaseSpan& span = spans.emplace_back(ReleaseSpan{.head = head, .name = name});
    if (previous == nullptr) return;
    span.base = previous->commit;
    span.previous = previous->tag;
  };
  const ObjectId head = git::resolve(repository, "HEAD");
  const Release* release = releases.at(head);
  if (release == nullptr) {
    release = releases.last_before(head);
    if (release != nullptr) add(release, head, "");
  }
  while (release != nullptr && is_later(*release)) {
    const Release* previous = releases.before(*release);
    add(previous, release->commit, release->tag);
    release = previous;
  }
  return spans;
}

void chain_pre_releases(std::vector<ReleaseSpan>& spans) {
  for (std::size_t at = 0; at + 1 < spans.size(); ++at) {
    const std::optional<Version> own = parse_version(spans[at].name);
    const std::optional<Version> lower = parse_version(spans[at + 1].name);
    if (!own || !lower || own->is_final() || lower->is_final() || own->numbers != lower->numbers) continue;
    spans[at].base = spans[at + 1].head;
    spans[at].previous = spans[at + 1].name;
  }
}

}  // namespace gitapi::releases
