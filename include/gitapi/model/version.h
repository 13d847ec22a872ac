#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "gitapi/model/levels.h"

namespace gitapi {

// What a release tag says: "v2.1.0-rc2" is {"v", {2, 1, 0}, "-rc2"}.
struct Version {
  std::string prefix;
  std::array<unsigned long, 3> numbers{};
  std::string pre_release;

  bool is_final() const { return pre_release.empty(); }
};

// Nothing for a tag that names no release.
std::optional<Version> parse_version(std::string_view tag);

// A pre-release comes before its final release, and rc9 before rc10.
bool operator<(const Version& a, const Version& b);

// The tag that should follow `version`; empty where nothing changed.
std::string next_version(const Version& version, Bump bump);

}  // namespace gitapi
