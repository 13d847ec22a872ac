#include "gitapi/releases/advice.h"

#include <algorithm>
#include <array>
#include <chrono>

#include "gitapi/git/revisions.h"
#include "releases/ancestry.h"

namespace gitapi::releases {
namespace {

// One release can be version 24 in 2024 by chance.
constexpr std::size_t kReleasesThatShowYears = 3;

// A release may slip past the turn of the year, or come out just ahead of it.
constexpr std::chrono::days kSlip(45);

bool opens_with_its_year(const Release& release) {
  using namespace std::chrono;
  const sys_days day = floor<days>(sys_seconds(seconds(release.time)));
  return std::ranges::any_of(std::array{day - kSlip, day + kSlip}, [&](sys_days near) {
    const auto year = static_cast<unsigned long>(static_cast<int>(year_month_day(near).year()) % 100);
    return year > 9 && release.version.numbers[0] == year;
  });
}

// 2.0.1 takes 2.0.0 too, even if that was never tagged.
bool is_taken(const git::Repository& repository, const Releases& releases, const Version& version) {
  const std::ptrdiff_t parts = version.numbers[2] > 0 ? 3 : version.numbers[1] > 0 ? 2 : 1;
  return git::try_resolve(repository, "refs/tags/" + final_tag(version)) ||
         std::ranges::any_of(releases.all(), [&](const Release& release) {
           const auto& numbers = release.version.numbers;
           return release.version.is_final() && release.version.epoch == version.epoch &&
                  std::equal(numbers.begin(), numbers.begin() + parts, version.numbers.begin());
         });
}

// As with a range that ends a few commits before a tag.
bool is_released(const git::Repository& repository, const Releases& releases, const Release& last,
                 const ObjectId& head) {
  const std::int64_t time = repository.commit(head).time;
  return std::ranges::any_of(releases.all(), [&](const Release& release) {
    return release.version.is_final() && last.version < release.version && release.time >= time &&
           is_on_line(repository, head, release.commit);
  });
}

}  // namespace

bool is_calendar(const Releases& releases, const Release& last) {
  std::size_t asked = 0;
  for (auto release = releases.all().rbegin(); release != releases.all().rend(); ++release) {
    if (last.version < release->version || (&*release != &last && !release->version.is_final())) continue;
    // 24.10 does not look like a date, but 24.04 before it does.
    if (release->version.is_dated) return true;
    if (!opens_with_its_year(*release)) return false;
    if (++asked == kReleasesThatShowYears) break;
  }
  return true;
}

std::optional<VersionAdvice> advise(const git::Repository& repository, const Releases& releases,
                                    const Release& last, const ObjectId& head, const Summary& changes) {
  if (changes.bump == Bump::kNone || is_calendar(releases, last)) return std::nullopt;
  if (!changes.complete && changes.bump != Bump::kMajor) return std::nullopt;
  if (is_released(repository, releases, last, head)) return std::nullopt;
  Version next = next_version(last.version, changes.bump);
  std::string announced_by;
  // After v2.0.0-rc1, additions since v1.5.0 do not make it v1.6.0.
  for (const Release& early : releases.all()) {
    if (!early.version.is_final() && next < early.version && is_ancestor(repository, early.commit, head)) {
      next.numbers = early.version.numbers;
      next.epoch = early.version.epoch;
      announced_by = early.tag;
    }
  }
  return VersionAdvice{.since = last.tag,
                       .bump = changes.bump,
                       .before_1_0 = last.version.numbers[0] == 0,
                       .version = is_taken(repository, releases, next) ? "" : final_tag(next),
                       .announced_by = std::move(announced_by)};
}

}  // namespace gitapi::releases
