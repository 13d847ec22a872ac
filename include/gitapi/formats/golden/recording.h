#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gitapi/python/api/namespace.h"

// The goldens that `gitapi record` writes. docs/recorded-format.md describes them.
namespace gitapi::formats::golden {

inline constexpr unsigned kNewestRecording = 2;

// In the newest version. What knows no types is marked as having no source. It writes all members, unlisted
// ones too.
std::string write_recording(const python::Namespace& space);

// Of any version. Nothing where the text is no sound golden.
std::optional<python::Namespace> read_recording(std::string_view text);

}  // namespace gitapi::formats::golden
