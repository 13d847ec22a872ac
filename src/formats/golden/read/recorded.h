#pragma once

#include "formats/golden/golden.h"
#include "golden.pb.h"

// The fields that `gitapi record` adds to a golden. docs/recorded-format.md describes them.
namespace gitapi::formats::golden {

inline constexpr unsigned kNewestRecording = 1;

// Call these once the member has all that any golden gives it.
Facts read_additions(const schema::Value& value, const Namespace& golden, Member& member);
Facts read_additions(const schema::Callable& callable, const Namespace& golden, Member& member);

Known known_in_version(unsigned version);

}  // namespace gitapi::formats::golden
