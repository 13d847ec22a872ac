#pragma once

#include "formats/python/golden.h"
#include "golden.pb.h"

// The fields that `gitapi record` adds to a golden. docs/recorded-format.md describes them.
namespace gitapi::formats::python {

inline constexpr unsigned kNewestRecording = 1;

// Call these once the member has all that any golden gives it.
Facts read_additions(const schema::Value& value, const Golden& golden, Member& member);
Facts read_additions(const schema::Callable& callable, const Golden& golden, Member& member);

// Takes the unlisted members out of `members`, which must be sorted.
void set_unlisted_apart(Golden& golden);

}  // namespace gitapi::formats::python
