#include "gitapi/python/api/type.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <unordered_set>

#include "gitapi/model/text.h"

namespace gitapi::python {
namespace {

// What `typing` calls the classes that live elsewhere. Its other classes are those of collections.abc.
constexpr auto kTypingAliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"List", "list"},
    {"Dict", "dict"},
    {"Set", "set"},
    {"FrozenSet", "frozenset"},
    {"Tuple", "tuple"},
    {"Type", "type"},
    {"Text", "str"},
    {"LiteralString", "str"},
    {"AbstractSet", "collections.abc.Set"},
    {"Deque", "collections.deque"},
    {"DefaultDict", "collections.defaultdict"},
    {"OrderedDict", "collections.OrderedDict"},
    {"Counter", "collections.Counter"},
    {"ChainMap", "collections.ChainMap"},
    {"Pattern", "re.Pattern"},
    {"Match", "re.Match"},
    {"ContextManager", "contextlib.AbstractContextManager"},
    {"AsyncContextManager", "contextlib.AbstractAsyncContextManager"},
});
constexpr auto kAbstractContainers = std::to_array<std::string_view>(
    {"AsyncGenerator", "AsyncIterable", "AsyncIterator", "Awaitable",      "Buffer",
     "ByteString",     "Callable",      "Collection",    "Container",      "Coroutine",
     "Generator",      "Hashable",      "ItemsView",     "Iterable",       "Iterator",
     "KeysView",       "Mapping",       "MappingView",   "MutableMapping", "MutableSequence",
     "MutableSet",     "Reversible",    "Sequence",      "Sized",          "ValuesView"});
constexpr auto kQualifiers = std::to_array<std::string_view>(
    {"Annotated", "ClassVar", "Final", "NotRequired", "ReadOnly", "Required"});
constexpr auto kCythonIntegers = std::to_array<std::string_view>(
    {"Py_hash_t", "Py_ssize_t", "int", "long", "longlong", "short", "size_t", "uint", "ulong", "ulonglong"});

bool has_name(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

SharedType typing_type(std::string_view name, std::vector<SharedType> arguments) {
  using enum Type::Kind;
  if (name == "Any") return make_type(kAny);
  if (name == "NoReturn" || name == "Never") return make_type(kNever);
  if (name == "Self" || name == "AnyStr") return make_type(kVariable, std::string(name));
  if (name == "Optional") arguments.push_back(make_type(kNone));
  if (name == "Optional" || name == "Union" || name == "Literal") return union_of(arguments);
  if (has_name(kQualifiers, name)) return arguments.empty() ? make_type(kAny) : arguments.front();
  for (const auto& [alias, target] : kTypingAliases) {
    if (name == alias) return make_type(kClass, std::string(target), std::move(arguments));
  }
  const std::string home = has_name(kAbstractContainers, name) ? "collections.abc." : "typing.";
  return make_type(kClass, home + std::string(name), std::move(arguments));
}

bool fits_in(const Type& type, int& room) {
  return --room > 0 &&
         std::ranges::all_of(type.arguments, [&](const SharedType& each) { return fits_in(*each, room); });
}

std::string texts_of(const std::vector<SharedType>& types) {
  std::vector<std::string> texts;
  texts.reserve(types.size());
  for (const SharedType& type : types) texts.push_back(to_text(*type));
  return join(texts, ", ");
}

std::string literal_text(const Type& literal) {
  return literal.arguments.empty() ? literal.name : to_text(*literal.arguments[0]) + "." + literal.name;
}

// The literals stand together, and None follows the rest.
std::string union_text(const Type& type) {
  std::vector<std::string> parts;
  std::vector<std::string> literals;
  bool has_none = false;
  bool has_more = false;
  for (const SharedType& member : type.arguments) {
    if (member->kind == Type::Kind::kNone) {
      has_none = true;
    } else if (member->kind == Type::Kind::kEllipsis) {
      has_more = true;
    } else if (member->kind == Type::Kind::kLiteral) {
      literals.push_back(literal_text(*member));
    } else {
      parts.push_back(to_text(*member));
    }
  }
  if (!literals.empty()) parts.push_back("Literal[" + join(literals, ", ") + "]");
  if (has_none) parts.emplace_back("None");
  if (has_more) parts.emplace_back("...");
  return join(parts, " | ");
}

}  // namespace

bool Type::operator==(const Type& other) const {
  return kind == other.kind && name == other.name && is_equal(arguments, other.arguments);
}

bool is_equal(const SharedType& a, const SharedType& b) { return a == b || (a && b && *a == *b); }

bool is_equal(const std::vector<SharedType>& a, const std::vector<SharedType>& b) {
  return std::ranges::equal(a, b, [](const SharedType& x, const SharedType& y) { return is_equal(x, y); });
}

bool TypeParameter::operator==(const TypeParameter& other) const {
  return name == other.name && variance == other.variance && has_default == other.has_default &&
         is_variadic == other.is_variadic && is_equal(bound, other.bound);
}

SharedType make_type(Type::Kind kind, std::string name, std::vector<SharedType> arguments) {
  return std::make_shared<const Type>(Type{kind, std::move(name), std::move(arguments)});
}

SharedType named_type(std::string name, std::vector<SharedType> arguments) {
  const std::string_view home = parent_of(name);
  if (home == "typing" || home == "typing_extensions")
    return typing_type(last_part(name), std::move(arguments));
  if (home == "builtins") name = std::string(last_part(name));
  // In Cython's pure mode, Python's own values come and go under the names of C's types.
  if (name == "cython.bint") name = "bool";
  if (name == "cython.double" || name == "cython.float") name = "float";
  if (parent_of(name) == "cython" && has_name(kCythonIntegers, last_part(name))) name = "int";
  if (name == "None" || name == "types.NoneType") return make_type(Type::Kind::kNone);
  if (name == "dataclasses.InitVar" && !arguments.empty()) return arguments.front();
  return make_type(Type::Kind::kClass, std::move(name), std::move(arguments));
}

SharedType unless_too_large(const SharedType& type) {
  constexpr int kLargestType = 5000;
  int room = kLargestType;
  return type != nullptr && fits_in(*type, room) ? type : nullptr;
}

SharedType union_of(const std::vector<SharedType>& members) {
  std::vector<SharedType> flat;
  flat.reserve(members.size());
  // A few are soonest compared one by one, and an alias of thousands of literals must not take their square.
  constexpr std::size_t kFew = 32;
  std::unordered_set<std::string_view> later_names;
  const auto add = [&](const SharedType& type) {
    const auto is_same = [&](const SharedType& known) { return is_equal(known, type); };
    const bool is_new_among_later = flat.size() >= kFew && later_names.insert(type->name).second;
    if (std::ranges::none_of(std::span(flat).first(is_new_among_later ? kFew : flat.size()), is_same))
      flat.push_back(type);
  };
  for (const SharedType& member : members) {
    if (member->kind == Type::Kind::kUnion) {
      std::ranges::for_each(member->arguments, add);
    } else if (member->kind != Type::Kind::kNever) {
      add(member);
    }
  }
  if (flat.empty()) return make_type(Type::Kind::kNever);
  return flat.size() == 1 ? flat.front() : make_type(Type::Kind::kUnion, {}, std::move(flat));
}

SharedType substituted(const SharedType& type, const TypeValues& values) {
  if (type->kind == Type::Kind::kVariable) {
    const auto found = std::ranges::find(values, type->name, &TypeValues::value_type::first);
    return found != values.end() ? found->second : type;
  }
  std::vector<SharedType> arguments;
  arguments.reserve(type->arguments.size());
  for (const SharedType& each : type->arguments) arguments.push_back(substituted(each, values));
  if (arguments == type->arguments) return type;
  return type->kind == Type::Kind::kUnion ? union_of(arguments)
                                          : make_type(type->kind, type->name, std::move(arguments));
}

TypeValues values_for(const std::vector<TypeParameter>& parameters, const Type& use) {
  TypeValues values;
  values.reserve(parameters.size());
  for (const TypeParameter& parameter : parameters) {
    const std::size_t at = values.size();
    values.emplace_back(parameter.name,
                        at < use.arguments.size() ? use.arguments[at] : make_type(Type::Kind::kAny));
  }
  return values;
}

std::string to_text(const Type& type) {
  using enum Type::Kind;
  switch (type.kind) {
    case kAny:
      return "Any";
    case kNever:
      return "Never";
    case kNone:
      return "None";
    case kEllipsis:
      return "...";
    case kUnion:
      return union_text(type);
    case kLiteral:
      return "Literal[" + literal_text(type) + "]";
    case kNew:
      return std::string(last_part(type.name));
    case kList:
      return "[" + texts_of(type.arguments) + "]";
    default:
      return std::string(last_part(type.name)) +
             (type.arguments.empty() ? "" : "[" + texts_of(type.arguments) + "]");
  }
}

}  // namespace gitapi::python
