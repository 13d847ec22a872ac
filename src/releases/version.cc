#include "gitapi/releases/version.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <tuple>

#include "gitapi/model/text.h"

namespace gitapi {
namespace {

using Stage = Version::Stage;

constexpr std::string_view kDecimalDigits = "0123456789";
constexpr std::string_view kAfterPackage = "-/_@";

// Any other word, as in "v1.0-docs", marks no release at all.
constexpr std::pair<Stage, std::string_view> kStageWords[] = {
    {Stage::kDevelopment, "dev snapshot nightly canary next"},
    {Stage::kAlpha, "a alpha"},
    {Stage::kBeta, "b beta"},
    {Stage::kPreview, "m milestone eap pre preview"},
    {Stage::kCandidate, "c rc cr"},
    {Stage::kFinal, "final release ga"},
    {Stage::kPost, "post rev r p patch hotfix sp"}};

// Takes the number that opens `text`.
std::optional<unsigned long> take_number(std::string_view& text) {
  unsigned long number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

std::vector<unsigned long> numbers_in(std::string_view text) {
  std::vector<unsigned long> numbers;
  while (!text.empty()) {
    if (const auto number = take_number(text)) {
      numbers.push_back(*number);
    } else {
      text.remove_prefix(1);
    }
  }
  return numbers;
}

// Of what follows the numbers: "", "-rc2", "b1", ".post1" or "+build.5".
std::optional<Stage> stage_of(std::string_view suffix) {
  suffix = suffix.substr(0, suffix.find('+'));
  if (suffix.empty()) return Stage::kFinal;
  if (suffix.find_first_of("-._") == 0) suffix.remove_prefix(1);
  const std::string word = lower_case(suffix.substr(0, suffix.find_first_of("0123456789.-_")));
  for (const auto& [stage, words] : kStageWords) {
    const std::vector<std::string_view> known = split(words, ' ');
    if (std::ranges::find(known, word) != known.end()) return stage;
  }
  return std::nullopt;
}

std::string_view without_v(std::string_view prefix) {
  if (prefix.ends_with('v') || prefix.ends_with('V')) prefix.remove_suffix(1);
  return prefix;
}

std::optional<Version> version_from(std::string_view tag, std::size_t start) {
  Version version{.prefix = std::string(tag.substr(0, start))};
  std::string_view rest = tag.substr(start);
  while (version.parts < version.numbers.size() && (version.parts == 0 || rest.starts_with('.'))) {
    std::string_view after = rest.substr(version.parts == 0 ? 0 : 1);
    const bool padded = after.starts_with('0');
    const std::optional<unsigned long> number = take_number(after);
    if (!number) break;
    version.is_dated |= version.parts == 0
                            ? *number >= kFirstYear
                            : version.parts == 1 && version.numbers[0] > 9 && padded && *number > 0;
    version.numbers[version.parts++] = *number;
    rest = after;
  }
  // A lone number may be anything, as in "build-7".
  const bool says_version =
      without_v(version.prefix) != version.prefix || (start > 0 && family_of(version.prefix).empty());
  const std::optional<Stage> stage = stage_of(rest);
  if (version.parts < (says_version ? 1U : 2U) || !stage) return std::nullopt;
  version.stage = *stage;
  version.counters = numbers_in(rest);
  return version;
}

}  // namespace

std::optional<Version> parse_version(std::string_view tag) {
  for (auto at = tag.find_first_of(kDecimalDigits); at != std::string_view::npos;
       at = tag.find_first_of(kDecimalDigits, at + 1)) {
    const std::string_view package = without_v(tag.substr(0, at));
    const bool is_glued = !package.empty() && kAfterPackage.find(package.back()) == std::string_view::npos;
    if (is_glued && std::isalpha(static_cast<unsigned char>(tag[at - 1])) == 0) continue;
    // "r4.2.1" is a release, and "python3.8" is more likely a name.
    std::optional<Version> version = version_from(tag, at);
    if (version && (!is_glued || version->parts > 2)) return version;
    if (is_glued) continue;
    // What follows a dotted number is its suffix, and no further version.
    if (const auto end = tag.find_first_not_of(kDecimalDigits, at);
        end != std::string_view::npos && tag[end] == '.')
      break;
  }
  return std::nullopt;
}

std::string family_of(std::string_view prefix) {
  if (prefix.ends_with('*')) prefix.remove_suffix(1);  // as `git tag --list` takes it
  const std::string_view bare = without_v(prefix);
  if (bare.empty() || kAfterPackage.find(bare.back()) != std::string_view::npos) prefix = bare;
  prefix = prefix.substr(0, prefix.find_last_not_of(kAfterPackage) + 1);
  constexpr std::array kPlain = {"release", "releases", "rel", "r", "version"};
  return std::ranges::find(kPlain, lower_case(prefix)) == kPlain.end() ? std::string(prefix) : std::string();
}

bool operator<(const Version& a, const Version& b) {
  return std::tie(a.numbers, a.stage, a.counters) < std::tie(b.numbers, b.stage, b.counters);
}

Version next_version(const Version& version, Bump bump) {
  Version next{.prefix = version.prefix, .numbers = version.numbers, .parts = 3};
  std::size_t place = bump == Bump::kMajor ? 0 : bump == Bump::kMinor ? 1 : 2;
  // Before 1.0, semantic versioning lets a minor release break.
  if (place == 0 && next.numbers[0] == 0) place = 1;
  const auto lower = next.numbers.begin() + static_cast<std::ptrdiff_t>(place) + 1;
  // 2.1.0-rc2 already announces a minor release.
  const bool announced =
      !version.is_final() && std::all_of(lower, next.numbers.end(), [](auto n) { return n == 0; });
  if (!announced) ++next.numbers[place];
  std::fill(lower, next.numbers.end(), 0);
  return next;
}

std::string final_tag(const Version& version) {
  return fmt::format("{}{}.{}.{}", version.prefix, version.numbers[0], version.numbers[1],
                     version.numbers[2]);
}

}  // namespace gitapi
