#include "impact/uses/containers.h"

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

constexpr auto kSequenceTypes = std::to_array<std::string_view>({"list",
                                                                 "set",
                                                                 "frozenset",
                                                                 "deque",
                                                                 "sequence",
                                                                 "mutablesequence",
                                                                 "abstractset",
                                                                 "mutableset",
                                                                 "collection",
                                                                 "iterable",
                                                                 "iterator",
                                                                 "generator",
                                                                 "asynciterable",
                                                                 "asynciterator",
                                                                 "asyncgenerator",
                                                                 "valuesview",
                                                                 "contextmanager",
                                                                 "asynccontextmanager",
                                                                 "abstractcontextmanager",
                                                                 "abstractasynccontextmanager"});
constexpr auto kMappingTypes =
    std::to_array<std::string_view>({"dict", "defaultdict", "ordereddict", "mapping", "mutablemapping"});

}  // namespace

Holding holding_of(std::string_view name, std::size_t arguments, bool ends_in_ellipsis) {
  const std::string lower = lower_case(name);
  if (arguments > 0 && (lower == "tuple" ? ends_in_ellipsis : std::ranges::count(kSequenceTypes, lower) > 0))
    return Holding::kItems;
  return arguments == 2 && std::ranges::count(kMappingTypes, lower) > 0 ? Holding::kValues
                                                                        : Holding::kNothingKnown;
}

}  // namespace gitapi::impact
