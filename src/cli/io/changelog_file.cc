#include "cli/io/changelog_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "gitapi/model/disk_file.h"
#include "gitapi/model/error.h"
#include "gitapi/releases/changelog_spans.h"

namespace gitapi::cli {
namespace {

std::vector<Version> tagged_versions(const releases::Releases& tags) {
  std::vector<Version> versions;
  versions.reserve(tags.all().size());
  for (const releases::Release& release : tags.all()) versions.push_back(release.version);
  return versions;
}

}  // namespace

ChangelogFile::ChangelogFile(std::string path) : path_(std::move(path)) {
  if (!std::filesystem::exists(path_)) return;
  std::optional<std::string> text =
      std::filesystem::is_regular_file(path_) ? bytes_on_disk(path_) : std::nullopt;
  if (!text) fail("it is not a readable file");
  text_ = std::move(*text);
}

void ChangelogFile::catch_up(const git::Repository& repository, const releases::Releases& tags,
                             std::vector<releases::ReleaseSpan>& spans) const {
  const releases::ReleaseSpan asked = spans.front();
  const std::optional<Version> version = parse_version(asked.name);
  const report::ChangelogState state = report::state_of(text_, tagged_versions(tags));
  for (const std::string& start : state.pending_since) {
    const std::optional<Version> since = parse_version(start);
    const bool is_older = version && since && !(*since < *version);
    if (is_older || (asked.previous == start && asked.head == git::resolve(repository, "HEAD"))) continue;
    for (releases::ReleaseSpan& span : releases::spans_since(repository, tags, start)) {
      if (std::ranges::find(spans, span.name, &releases::ReleaseSpan::name) == spans.end() &&
          std::ranges::find(state.released, span.name) == state.released.end())
        spans.push_back(std::move(span));
    }
  }
  std::ranges::stable_sort(spans, [](const releases::ReleaseSpan& a, const releases::ReleaseSpan& b) {
    const std::optional<Version> first = parse_version(a.name);
    const std::optional<Version> second = parse_version(b.name);
    return second && (!first || *second < *first);
  });
}

void ChangelogFile::put(const ReleaseNotes& notes, const std::string& markdown,
                        const releases::Releases& tags) {
  try {
    text_ = report::with_release(text_, notes, markdown, tagged_versions(tags));
  } catch (const Error& error) {
    fail(error.what());
  }
}

void ChangelogFile::fail(std::string_view why) const {
  throw Error(fmt::format("'{}' is unchanged: {}", path_, why));
}

}  // namespace gitapi::cli
