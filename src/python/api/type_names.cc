#include "formats/python/language/types.h"

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"

namespace gitapi::formats::python {
namespace {

constexpr std::string_view kEnumMark = "enum ";

// tf_keras is keras, and _io is io.
bool has_word(std::string_view package, std::string_view word) {
  return std::ranges::count(split(package, '_'), word) > 0;
}

}  // namespace

std::string type_name(std::string_view spelling) {
  const auto open = spelling.find('\'');
  const auto close = spelling.rfind('\'');
  if (!spelling.starts_with('<') || open == close) return std::string(spelling);
  std::string_view name = spelling.substr(open + 1, close - open - 1);
  // Python 3.11 began to print an enum.Flag in its own way.
  if (spelling.starts_with("<enum") || spelling.starts_with("<flag"))
    return std::string(kEnumMark).append(name);
  for (const std::string_view home : {"exceptions.", "builtins.", "__builtin__."}) {
    if (name.starts_with(home)) name.remove_prefix(home.size());
  }
  return std::string(name);
}

bool is_enum(std::string_view type) { return type.starts_with(kEnumMark); }

std::string_view short_type_name(std::string_view type) {
  return last_part(type.substr(is_enum(type) ? kEnumMark.size() : 0));
}

std::string_view package_of(std::string_view name) { return name.substr(0, name.find('.')); }

Member::Kind kind_of_type(std::string_view type) {
  const std::string_view name = last_part(type);
  if (type == "module" || name.ends_with("LazyLoader") || name.ends_with("ModuleWrapper")) {
    return Member::Kind::kModule;
  }
  const bool metaclass = type == "type" || type == "classobj" || type == "enum.EnumType" ||
                         name == "pybind11_type" || name == "nb_type" ||
                         name == "GeneratedProtocolMessageType" || name == "EnumTypeWrapper" ||
                         name.ends_with("Meta") || name.ends_with("Metaclass") || name.ends_with("MetaClass");
  return metaclass && !is_enum(type) && !is_type_alias(type) ? Member::Kind::kClass
                                                             : Member::Kind::kAttribute;
}

bool is_property(std::string_view type) {
  constexpr auto kOthers = std::to_array<std::string_view>(
      {"_tuplegetter", "getset_descriptor", "member_descriptor", "DynamicClassAttribute"});
  const std::string_view name = last_part(type);
  return is_instance_state(type) || std::ranges::count(kOthers, name) > 0 ||
         (!is_enum(type) && (name.ends_with("property") || name.ends_with("Property")));
}

bool is_abstract_property(std::string_view type) {
  return is_property(type) && lower_case(last_part(type)).find("abstract") != std::string::npos;
}

bool is_type_alias(std::string_view type) {
  const std::string_view home = parent_of(type.substr(0, type.find('[')));
  if (home != "typing" && home != "types" && home != "typing_extensions") return false;
  return type.find("Union") != std::string_view::npos || type.ends_with("GenericAlias") ||
         type.find('[') != std::string_view::npos;
}

bool in_same_library(std::string_view a, std::string_view b) {
  if (parent_of(a).empty() || parent_of(b).empty()) return parent_of(a) == parent_of(b);
  if (package_of(a) == package_of(b)) return true;
  if (has_word(package_of(a), package_of(b)) || has_word(package_of(b), package_of(a))) {
    return last_part(parent_of(a)) == last_part(parent_of(b)) || a.starts_with('_') || b.starts_with('_');
  }
  // lib.python.nets.pooling and nets.pooling. One name alone, as in lib.threading, proves nothing.
  const std::string_view shorter = parent_of(a.size() < b.size() ? a : b);
  const std::string_view longer = parent_of(a.size() < b.size() ? b : a);
  return !parent_of(shorter).empty() && longer.ends_with("." + std::string(shorter));
}

}  // namespace gitapi::formats::python
