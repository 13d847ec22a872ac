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
    {Stage::kPreview, "m milestone eap pre preview prerelease"},
    {Stage::kCandidate, "c rc cr candidate"},
    {Stage::kFinal, "final release ga stable lts jre android"},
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

std::optional<Stage> stage_named(std::string_view word) {
  for (const auto& [stage, words] : kStageWords) {
    if (std::ranges::count(split(words, ' '), word) > 0) return stage;
  }
  return std::nullopt;
}

bool is_number(const std::string& word) {
  return kDecimalDigits.find(word.front()) != std::string_view::npos;
}

// Reads what follows the numbers: "", "-rc2", "b1", ".post1.dev0", "-release-candidate.1" or "+build.5".
bool read_suffix(std::string_view suffix, Version& version) {
  version.counters = numbers_in(suffix);
  suffix = suffix.substr(0, suffix.find('+'));
  if (suffix.empty()) return true;
  const std::vector<std::string> words = words_of_tag(suffix);
  if (words.empty() || is_number(words.front())) return false;
  const std::optional<Stage> first = stage_named(words.front());
  const auto early = std::find_if(words.begin() + 1, words.end(), is_early_word);
  const bool is_marked = first && first != Stage::kFinal;
  if (early == words.end()) {
    const auto is_known = [](const std::string& word) { return is_number(word) || stage_named(word); };
    version.stage = first.value_or(Stage::kFinal);
    return is_marked || std::ranges::all_of(words, is_known);
  }
  version.stage = is_marked ? *first : stage_named(*early).value_or(Stage::kPreview);
  if (is_marked && (first == Stage::kPost || stage_named(*early) == Stage::kDevelopment)) {
    const auto own = static_cast<std::size_t>(std::count_if(words.begin(), early, is_number));
    version.dev = own < version.counters.size() ? version.counters[own] : 0;
    version.counters.resize(std::min(own, version.counters.size()));
  }
  return true;
}

std::string_view without_v(std::string_view prefix) {
  const std::string_view bare = prefix.substr(0, prefix.size() - (prefix.ends_with('.') ? 1 : 0));
  return bare.ends_with('v') || bare.ends_with('V') ? bare.substr(0, bare.size() - 1) : prefix;
}

std::optional<Version> version_from(std::string_view tag, std::size_t start) {
  Version version{.prefix = std::string(tag.substr(0, start))};
  std::string_view rest = tag.substr(start);
  const std::string_view after_first =
      rest.substr(std::min(rest.find_first_not_of(kDecimalDigits), rest.size()));
  if (after_first.starts_with('_')) version.separator = '_';
  if (after_first.starts_with('!')) {
    version.epoch = take_number(rest).value_or(0);
    rest = after_first.substr(1);
  }
  while (version.parts < version.numbers.size() &&
         (version.parts == 0 || rest.starts_with(version.separator))) {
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
  const std::size_t fewest = says_version ? 1 : version.separator == '_' ? 3 : 2;
  if (version.parts < fewest || !read_suffix(rest, version)) return std::nullopt;
  if (version.parts == 1) version.separator = '.';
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

std::vector<std::string> words_of_tag(std::string_view tag) {
  std::vector<std::string> words;
  int last = 0;
  for (const char c : lower_case(tag)) {
    const int sort = c >= '0' && c <= '9' ? 1 : c >= 'a' && c <= 'z' ? 2 : 0;
    if (sort != 0 && sort != last) words.emplace_back();
    if (sort != 0) words.back() += c;
    last = sort;
  }
  return words;
}

// A lone letter marks a stage only right after the numbers.
bool is_early_word(std::string_view word) {
  return word.size() > 1 && stage_named(word).value_or(Stage::kFinal) < Stage::kFinal;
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
  const auto rank = [](const Version& version) {
    return std::tuple(version.epoch, version.numbers, version.stage, version.counters, !version.dev,
                      version.dev);
  };
  return rank(a) < rank(b);
}

bool is_same_series(const Version& a, const Version& b) {
  return a.epoch == b.epoch && a.numbers[0] == b.numbers[0] && a.numbers[1] == b.numbers[1];
}

Version next_version(const Version& version, Bump bump) {
  Version next{.prefix = version.prefix,
               .numbers = version.numbers,
               .parts = 3,
               .epoch = version.epoch,
               .separator = version.separator};
  std::size_t place = bump == Bump::kMajor ? 0 : bump == Bump::kMinor ? 1 : 2;
  // Before 1.0, semantic versioning lets a minor release break.
  if (place == 0 && next.numbers[0] == 0) place = 1;
  const auto lower = next.numbers.begin() + static_cast<std::ptrdiff_t>(place) + 1;
  // 2.1.0-rc2 already announces a minor release.
  const bool announced =
      version.stage < Stage::kFinal && std::all_of(lower, next.numbers.end(), [](auto n) { return n == 0; });
  if (!announced) ++next.numbers[place];
  std::fill(lower, next.numbers.end(), 0);
  return next;
}

std::string final_tag(const Version& version) {
  return fmt::format("{0}{1}{3}{2}{4}{2}{5}", version.prefix,
                     version.epoch > 0 ? fmt::format("{}!", version.epoch) : "", version.separator,
                     version.numbers[0], version.numbers[1], version.numbers[2]);
}

}  // namespace gitapi
