#pragma once

#include "formats/golden/golden.h"
#include "golden.pb.h"

// The fields that `gitapi record` adds to a golden. docs/recorded-format.md describes them.
namespace gitapi::formats::golden {

// Call these once the member has all that any golden gives it.
Facts read_additions(const schema::Value& value, const Namespace& golden, Member& member);
Facts read_additions(const schema::Callable& callable, const Namespace& golden, Member& member);

Boxed<Traits> read_traits(const schema::Namespace& body);

Known known_in_version(unsigned version);

}  // namespace gitapi::formats::golden
