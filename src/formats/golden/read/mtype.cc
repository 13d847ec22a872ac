#include "formats/golden/read/mtype.h"

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"
#include "gitapi/python/api/type_names.h"

namespace gitapi::formats::golden {
namespace {

// What Union[...], Optional[...] and the like are, which each version of Python prints in its own way.
bool is_type_alias(std::string_view type) {
  const std::string_view home = parent_of(type.substr(0, type.find('[')));
  if (home != "typing" && home != "types" && home != "typing_extensions") return false;
  return type.find("Union") != std::string_view::npos || type.ends_with("GenericAlias") ||
         type.find('[') != std::string_view::npos;
}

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

Member::Form form_of_type(std::string_view type) {
  using enum Member::Form;
  constexpr auto kDescriptors = std::to_array<std::string_view>(
      {"_tuplegetter", "getset_descriptor", "member_descriptor", "DynamicClassAttribute"});
  if (is_enum(type)) return kEnumMember;
  const std::string_view name = last_part(type);
  if (name.ends_with("property") || name.ends_with("Property")) {
    const std::string lower = lower_case(name);
    return lower.ends_with("classproperty") || lower.ends_with("class_property") ? kClassProperty : kProperty;
  }
  if (std::ranges::count(kDescriptors, name) > 0) return kProperty;
  return is_type_alias(type) ? kTypeAlias : kValue;
}

}  // namespace

std::string type_name(std::string_view spelling) {
  const auto open = spelling.find('\'');
  const auto close = spelling.rfind('\'');
  if (!spelling.starts_with('<') || open == close) return std::string(spelling);
  std::string_view name = spelling.substr(open + 1, close - open - 1);
  // Python 3.11 began to print an enum.Flag in its own way.
  if (spelling.starts_with("<enum") || spelling.starts_with("<flag")) return enum_type(name);
  for (const std::string_view home : {"exceptions.", "builtins.", "__builtin__."}) {
    if (name.starts_with(home)) name.remove_prefix(home.size());
  }
  return std::string(name);
}

void read_mtype(std::string_view mtype, Member& member) {
  using enum Member::Form;
  // A recording has words for the forms that no class tells.
  for (const Member::Form form : {kTypeAlias, kField, kInstanceAttribute, kAnnotation, kKey}) {
    member.form = form;
    if (mtype == type_text(member)) return;
  }
  member.type = type_name(mtype);
  member.kind = kind_of_type(member.type);
  member.form = form_of_type(member.type);
}

bool is_abstract_property(const Member& member) {
  return is_property(member) && lower_case(last_part(member.type)).find("abstract") != std::string::npos;
}

}  // namespace gitapi::formats::golden
