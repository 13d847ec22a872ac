#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "gitapi/python/api/python_api.h"
#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {

// The digests of the bodies that have been read, so that a file is parsed once for all its functions.
using BodyDigests = std::unordered_map<const Stmt*, std::uint64_t>;

BodyEvidence evidence_in(const Value& function, BodyDigests& digests);

std::optional<ValueEvidence> evidence_on_constant(Slot& name);

}  // namespace gitapi::python::names
