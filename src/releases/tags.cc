#include "releases/tags.h"

#include <algorithm>
#include <tuple>

#include "gitapi/git/revisions.h"
#include "releases/ancestry.h"

namespace gitapi::releases {
namespace {

// "0.19" is a release where 0.19.1 came after it, and a moving tag where it points at 0.19.1.
bool is_moving(const git::Repository& repository, const Release& release, const std::vector<Release>& all) {
  const Version& version = release.version;
  if (version.parts > 2 || version.stage != Version::Stage::kFinal) return false;
  return std::ranges::any_of(all, [&](const Release& other) {
    if (other.version.parts <= version.parts) return false;
    if (version.parts == 1) return true;
    return is_same_series(other.version, version) && other.version.is_final() &&
           is_ancestor(repository, other.commit, release.commit);
  });
}

// A lone number is most likely a moving tag, and a prefixed date a nightly build.
bool is_proper(const Release& release) {
  const Version& version = release.version;
  return version.is_final() && version.parts > 1 && (!version.is_dated || family_of(version.prefix).empty());
}

}  // namespace

Families release_families(const git::Repository& repository) {
  Families families;
  for (git::Tag& tag : git::tags(repository)) {
    std::optional<Version> version = parse_version(tag.name);
    if (!version) continue;
    std::vector<Release>& family = families[family_of(version->prefix)];
    family.push_back(
        {std::move(tag.name), std::move(*version), tag.commit, repository.commit(tag.commit).time});
  }
  for (auto& [name, releases] : families) {
    std::ranges::sort(releases, [](const Release& a, const Release& b) {
      return a.version < b.version || (!(b.version < a.version) && a.tag < b.tag);
    });
  }
  return families;
}

std::int64_t last_time(const std::vector<Release>& family) {
  return family.empty() ? 0 : std::ranges::max_element(family, {}, &Release::time)->time;
}

bool has_taken_over(const std::vector<Release>& next, const std::vector<Release>& old) {
  if (&next == &old || next.empty() || old.empty()) return false;
  const std::int64_t end = last_time(old);
  const auto since = std::ranges::count_if(
      next, [&](const Release& release) { return release.time >= end && is_proper(release); });
  const Version& last = old.back().version;
  const bool counts_on = next.front().time >= end && last < next.front().version &&
                         next.front().version.numbers[0] <= last.numbers[0] + 1;
  return since > std::ranges::count_if(old, is_proper) || (since > 0 && counts_on);
}

std::string likeliest_family(const Families& families) {
  const auto weight = [&](const Families::value_type& family) {
    const std::vector<Release>& releases = family.second;
    const bool is_plain = family.first.empty();
    const auto finals = std::ranges::count_if(releases, is_proper);
    const bool goes_on = std::ranges::none_of(
        families, [&](const Families::value_type& other) { return has_taken_over(other.second, releases); });
    return std::tuple(goes_on && finals > 0, is_plain && finals > 0, finals, is_plain, releases.size());
  };
  return families.empty() ? std::string() : std::ranges::max_element(families, {}, weight)->first;
}

std::vector<Release> without_moving_tags(const git::Repository& repository, const std::vector<Release>& all) {
  std::vector<Release> releases = all;
  std::erase_if(releases, [&](const Release& release) { return is_moving(repository, release, all); });
  return releases;
}

// A history that was merged in is this one's past, unless this one had lower releases of its own:
// then it is another project's, as after `git subtree add`.
bool belongs_to(const git::Repository& repository, const Release& release, const ObjectId& tip,
                const std::vector<Release>& all) {
  if (share_a_line(repository, release.commit, tip) || is_ancestor(repository, tip, release.commit))
    return true;
  return is_ancestor(repository, release.commit, tip) && std::ranges::none_of(all, [&](const Release& other) {
           return other.version < release.version && share_a_line(repository, other.commit, tip);
         });
}

}  // namespace gitapi::releases
