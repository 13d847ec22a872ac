#include "python/compare/types/standard_types.h"

#include <array>
#include <string>
#include <unordered_map>

#include "gitapi/model/text.h"

namespace gitapi::python::compare {
namespace {

// Lists are separated by spaces. A name that starts with a dot lies in collections.abc.
struct StandardClasses {
  std::string_view names;
  std::string_view variances;  // for each argument: = invariant, + covariant, - contravariant
  // Each is followed by its arguments, after colons. A digit stands for one of the class's own.
  std::string_view bases;
};

constexpr auto kStandardClasses = std::to_array<StandardClasses>({
    {"bool", "", "int"},
    {"int", "", "float typing.SupportsInt typing.SupportsIndex"},
    {"float", "", "complex typing.SupportsFloat typing.SupportsInt"},
    {"str", "", ".Sequence:str .Hashable"},
    {"bytes", "", ".Sequence:int .Buffer .Hashable"},
    {"bytearray", "", ".MutableSequence:int .Buffer"},
    {"memoryview", "", ".Sequence:int .Buffer"},
    {"range", "", ".Sequence:int"},
    {"complex type frozenset tuple enum.Enum", "", ".Hashable"},
    {"list collections.deque", "=", ".MutableSequence:0"},
    {"set", "=", ".MutableSet:0"},
    {"frozenset .KeysView", "+", ".Set:0"},
    {"dict collections.ChainMap", "==", ".MutableMapping:0:1"},
    {"collections.OrderedDict collections.defaultdict", "==", "dict:0:1"},
    {"collections.Counter", "=", "dict:0:int"},
    {"types.MappingProxyType", "=+", ".Mapping:0:1"},
    {".MutableSequence", "=", ".Sequence:0"},
    {".MutableSet", "=", ".Set:0"},
    {".MutableMapping", "==", ".Mapping:0:1"},
    {".Mapping", "=+", ".Collection:0"},
    {".Sequence", "+", ".Collection:0 .Reversible:0"},
    {".Set .ValuesView", "+", ".Collection:0"},
    {".ItemsView", "++", ".Set"},
    {".Collection", "+", ".Iterable:0 .Container:0 .Sized"},
    {".Iterator .Reversible", "+", ".Iterable:0"},
    {".Generator", "+-+", ".Iterator:0"},
    {".AsyncIterator", "+", ".AsyncIterable:0"},
    {".AsyncGenerator", "+-", ".AsyncIterator:0"},
    {".Coroutine", "+-+", ".Awaitable:2"},
    {"asyncio.Future", "=", ".Awaitable:0"},
    {"asyncio.Task", "=", "asyncio.Future:0"},
    {"re.Pattern re.Match queue.Queue asyncio.Queue concurrent.futures.Future contextvars.ContextVar", "="},
    {"typing.TypeGuard typing.TypeIs", "+", "bool"},
    {"typing.IO", "=", ".Iterator:0 contextlib.AbstractContextManager"},
    {"typing.TextIO", "", "typing.IO:str"},
    {"typing.BinaryIO", "", "typing.IO:bytes"},
    {"io.StringIO io.TextIOWrapper", "", "typing.TextIO"},
    {"io.BytesIO io.BufferedReader io.BufferedWriter io.FileIO", "", "typing.BinaryIO"},
    {"pathlib.PosixPath pathlib.WindowsPath", "", "pathlib.Path"},
    {"pathlib.Path pathlib.PurePosixPath pathlib.PureWindowsPath", "", "pathlib.PurePath"},
    {"pathlib.PurePath", "", "os.PathLike:str .Hashable"},
    {"datetime.datetime", "", "datetime.date"},
    {"datetime.timezone", "", "datetime.tzinfo"},
    {"types.FunctionType types.MethodType functools.partial", "", ".Callable"},
});

std::string whole_name(std::string_view name) {
  return (name.starts_with('.') ? "collections.abc" : "") + std::string(name);
}

const std::vector<const StandardClasses*>& rows_of(std::string_view name) {
  using Rows = std::vector<const StandardClasses*>;
  static const auto kByName = [] {
    std::unordered_map<std::string, Rows, TextHash, std::equal_to<>> table;
    for (const StandardClasses& row : kStandardClasses) {
      for (const std::string_view each : split(row.names, ' ')) table[whole_name(each)].push_back(&row);
    }
    return table;
  }();
  static const Rows kNone;
  const auto found = kByName.find(name);
  return found != kByName.end() ? found->second : kNone;
}

SharedType base_of(const Type& type, std::string_view entry) {
  const std::vector<std::string_view> parts = split(entry, ':');
  std::vector<SharedType> arguments;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const auto own = static_cast<std::size_t>(parts[i][0] - '0');
    arguments.push_back(own > 9                       ? make_type(Type::Kind::kClass, whole_name(parts[i]))
                        : own < type.arguments.size() ? type.arguments[own]
                                                      : make_type(Type::Kind::kAny));
  }
  return make_type(Type::Kind::kClass, whole_name(parts[0]), std::move(arguments));
}

}  // namespace

TypeParameter::Variance standard_variance(std::string_view name, std::size_t argument) {
  using enum TypeParameter::Variance;
  for (const StandardClasses* row : rows_of(name)) {
    if (argument >= row->variances.size()) continue;
    const char sign = row->variances[argument];
    return sign == '=' ? kInvariant : sign == '-' ? kContravariant : kCovariant;
  }
  return kCovariant;
}

std::vector<SharedType> standard_bases(const Type& type) {
  std::vector<SharedType> bases;
  for (const StandardClasses* row : rows_of(type.name)) {
    if (row->bases.empty()) continue;
    for (const std::string_view entry : split(row->bases, ' ')) bases.push_back(base_of(type, entry));
  }
  if (type.name == "tuple") {
    std::vector<SharedType> items = type.arguments;
    std::erase_if(items, [](const SharedType& item) { return item->kind == Type::Kind::kEllipsis; });
    if (!items.empty()) items = {union_of(items)};
    bases.push_back(make_type(Type::Kind::kClass, whole_name(".Sequence"), std::move(items)));
  }
  return bases;
}

}  // namespace gitapi::python::compare
