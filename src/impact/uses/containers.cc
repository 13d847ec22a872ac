#include "impact/uses/containers.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

bool is_listed(std::string_view names, std::string_view name) {
  return std::ranges::count(split(names, ' '), name) > 0;
}

constexpr std::string_view kSequenceTypes =
    "list set frozenset deque Sequence MutableSequence Set MutableSet Collection Iterable Iterator Generator "
    "AsyncIterable AsyncIterator AsyncGenerator ValuesView AbstractContextManager "
    "AbstractAsyncContextManager";
constexpr std::string_view kMappingTypes = "dict defaultdict OrderedDict Mapping MutableMapping";

}  // namespace

Holding holding_of(const python::Type& type) {
  using enum Holding::Kind;
  if (type.kind != python::Type::Kind::kClass || type.arguments.empty()) return {};
  const std::string_view name = last_part(type.name);
  const python::Type* first = type.arguments.front().get();
  const python::Type* last = type.arguments.back().get();
  if (name == "type") return {kClass, first};
  if (name == "Awaitable" || name == "Coroutine") return {kAwaited, last};
  if (name == "Callable") return {kResult, last};
  if (name == "tuple" ? last->kind == python::Type::Kind::kEllipsis : is_listed(kSequenceTypes, name))
    return {kItems, first};
  return type.arguments.size() == 2 && is_listed(kMappingTypes, name) ? Holding{kValues, last} : Holding();
}

}  // namespace gitapi::impact
