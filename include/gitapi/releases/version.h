#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/levels.h"

namespace gitapi {

// A lower number is no year.
inline constexpr unsigned long kFirstYear = 1970;

// What a release tag says: "core-v2.1.0-rc2" is {"core-v", {2, 1, 0, 0}, 3, kCandidate, {2}}.
struct Version {
  // In the order in which they come out.
  enum class Stage { kDevelopment, kAlpha, kBeta, kPreview, kCandidate, kFinal, kPost };

  std::string prefix;
  std::array<unsigned long, 4> numbers{};
  std::size_t parts = 0;  // how many of the numbers were written
  Stage stage = Stage::kFinal;
  std::vector<unsigned long> counters;  // the numbers after the stage's word, and in build metadata
  bool is_dated = false;                // written as a date is: "2024.3", "24.04"

  unsigned long epoch = 0;           // the 1 of "1!2.0", which outranks the numbers
  std::optional<unsigned long> dev;  // the 3 of "2.0rc1.dev3", which comes before 2.0rc1
  char separator = '.';

  bool is_final() const { return stage >= Stage::kFinal && !dev; }
};

// Nothing for a tag that names no release.
std::optional<Version> parse_version(std::string_view tag);

// Its runs of letters, in lower case, and of digits.
std::vector<std::string> words_of_tag(std::string_view tag);
// Whether a word such as "beta" or "nightly" marks what comes before a release, wherever it stands.
bool is_early_word(std::string_view word);

// The package that tags with this prefix belong to: "core" for "core-v" and "core/". Empty for "v",
// "release-" and the like.
std::string family_of(std::string_view prefix);

// A pre-release comes before its final release, and rc9 before rc10. Prefixes do not count.
bool operator<(const Version& a, const Version& b);
inline bool is_same_release(const Version& a, const Version& b) { return !(a < b) && !(b < a); }
// Whether the two differ at most by patches.
bool is_same_series(const Version& a, const Version& b);

// The final release that should follow `version`, for a bump other than kNone.
Version next_version(const Version& version, Bump bump);

// The tag of the final release with this prefix and these first three numbers.
std::string final_tag(const Version& version);

}  // namespace gitapi
