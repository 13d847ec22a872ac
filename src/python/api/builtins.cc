#include "gitapi/python/api/builtins.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "gitapi/model/text.h"
#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/type_names.h"
#include "python/api/builtin_classes.h"

namespace gitapi::python {
namespace {

using Builtin = std::pair<const std::string_view, const BuiltinClasses*>;

const Builtin* find_builtin(std::string_view name) {
  static const auto kByName = [] {
    std::unordered_map<std::string_view, const BuiltinClasses*> table;
    for (const BuiltinClasses& classes : kBuiltinClasses) {
      for (const std::string_view each : split(classes.names, ' ')) table[each] = &classes;
    }
    return table;
  }();
  const auto found = kByName.find(name);
  return found != kByName.end() ? &*found : nullptr;
}

void add_with_ancestors(std::string_view name, std::vector<const Builtin*>& found) {
  const Builtin* builtin = find_builtin(name);
  if (builtin == nullptr || std::ranges::count(found, builtin) > 0) return;
  found.push_back(builtin);
  for (const std::string_view base : split(builtin->second->bases, ' ')) add_with_ancestors(base, found);
}

std::vector<const Builtin*> builtins_of(const Namespace& space) {
  std::vector<const Builtin*> found;
  for (const std::string& base : space.lineage) {
    if (base != "object") add_with_ancestors(builtin_name(base), found);
  }
  if (is_enum(space.implementation())) add_with_ancestors("enum.Enum", found);
  add_with_ancestors("object", found);
  return found;
}

// isinstance() accepts any class that has this one method.
std::string_view sole_method_of(std::string_view type) {
  constexpr auto kMethods =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"Iterable", "__iter__"},
                                                                    {"Sized", "__len__"},
                                                                    {"Container", "__contains__"},
                                                                    {"Callable", "__call__"}});
  if (parent_of(type) != "collections.abc") return {};
  for (const auto& [name, method] : kMethods) {
    if (last_part(type) == name) return method;
  }
  return {};
}

bool supplies(const BuiltinClasses& classes, const Member& member) {
  const std::string_view name = member.name;
  const bool callable = member.kind == Member::Kind::kCallable;
  if (callable && operand_count(name) &&
      std::ranges::count(split(classes.operators, ' '), name.substr(2, name.size() - 4)) > 0)
    return true;
  const std::size_t named =
      member.signature ? member.signature->params.size() - (has_receiver(member) ? 1 : 0) : 0;
  return std::ranges::any_of(split(classes.members, ' '), [&](std::string_view entry) {
    const std::string_view method = parent_of(entry, '/');
    if (!callable) return entry == name && member.form != Member::Form::kEnumMember;
    // With more parameters it was the library's own version, and calls that pass them break.
    return method == name && named <= static_cast<std::size_t>(entry.back() - '0');
  });
}

}  // namespace

std::string builtin_name(std::string_view type) {
  constexpr auto kOldNames =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"IOError", "OSError"},
                                                                    {"EnvironmentError", "OSError"},
                                                                    {"socket.error", "OSError"},
                                                                    {"StandardError", "Exception"},
                                                                    {"long", "int"},
                                                                    {"unicode", "str"}});
  for (const auto& [old_name, name] : kOldNames) {
    if (type == old_name) return std::string(name);
  }
  const std::string_view home = parent_of(type);
  std::string name;
  if (home == "collections" || home == "_abcoll" || home == "_collections_abc" || home == "typing") {
    name = "collections.abc." + std::string(last_part(type));
  } else if (home == "_io") {
    name = replaced(type.substr(1), "._", ".");
  } else if (is_enum(type)) {
    name = replaced(type, " ", ".");
  }
  return find_builtin(name) != nullptr ? name : std::string(type);
}

bool is_builtin(std::string_view type) { return find_builtin(builtin_name(type)) != nullptr; }

bool is_builtin_instance(const Namespace& space, std::string_view type) {
  const Builtin* wanted = find_builtin(builtin_name(type));
  if (wanted == nullptr) return false;
  if (std::ranges::count(builtins_of(space), wanted) > 0) return true;
  const PlacedMember* method = space.find_reachable(sole_method_of(wanted->first));
  return method != nullptr && method->member->kind == Member::Kind::kCallable;
}

bool is_spare_override(const Member& method) {
  return method.kind == Member::Kind::kCallable && method.name != "__eq__" && method.name != "__format__" &&
         !is_constructor_name(method.name) && supplies(*find_builtin("object")->second, method);
}

std::string_view builtin_supplier(const Namespace& space, const Member& member) {
  for (const Builtin* builtin : builtins_of(space)) {
    // Python 2 gave every exception a native `message`.
    const bool old_message = builtin->first == "BaseException" && member.name == "message" &&
                             member.kind == Member::Kind::kAttribute &&
                             (type_text(member).empty() || member.type == "getset_descriptor");
    if (old_message || supplies(*builtin->second, member)) return builtin->first;
  }
  return {};
}

}  // namespace gitapi::python
