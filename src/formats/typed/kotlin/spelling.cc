#include "formats/typed/kotlin/spelling.h"

#include <algorithm>
#include <array>
#include <span>

#include "formats/typed/lines/brackets.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/names.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {
namespace {

struct Primitive {
  std::string_view java;
  std::string_view kotlin;
  std::string_view box;
};
constexpr std::array<Primitive, 9> kPrimitives = {{{"boolean", "Boolean", "java.lang.Boolean"},
                                                   {"byte", "Byte", "java.lang.Byte"},
                                                   {"char", "Char", "java.lang.Character"},
                                                   {"short", "Short", "java.lang.Short"},
                                                   {"int", "Int", "java.lang.Integer"},
                                                   {"long", "Long", "java.lang.Long"},
                                                   {"float", "Float", "java.lang.Float"},
                                                   {"double", "Double", "java.lang.Double"},
                                                   {"void", "Unit", "void"}}};

// `Function1<in A, out B>?` gives `((A) -> B)?`. It goes from the right, so an inner one is done first.
std::string with_arrows(std::string type) {
  std::size_t at = type.size();
  for (int done = 0; done < kMaxNesting && at > 0 && (at = type.rfind("Function", at - 1)) != kNowhere;
       ++done) {
    const std::size_t open = type.find_first_not_of("0123456789", at + 8);
    const std::size_t end =
        open != kNowhere && open > at + 8 && type[open] == '<' ? end_of_item(type, open) : kNowhere;
    const bool suspends = std::string_view(type).substr(0, at).ends_with("Suspend");
    if (suspends) at -= 7;
    if (end == kNowhere || (at > 0 && (is_word_character(type[at - 1]) || type[at - 1] == '.'))) continue;
    std::vector<std::string> types;
    for (const std::string_view item : items_in(std::string_view(type).substr(open, end - open)))
      types.emplace_back(item.substr(item.starts_with("in ") ? 3 : item.starts_with("out ") ? 4 : 0));
    if (types.empty()) continue;
    const std::string result = std::move(types.back());
    types.pop_back();
    const std::string arrow = (suspends ? "suspend (" : "(") + join(types, ", ") + ") -> " + result;
    const bool is_marked = end < type.size() && (type[end] == '?' || type[end] == '!');
    type.replace(at, end - at, is_marked ? "(" + arrow + ")" : arrow);
  }
  return type;
}

std::string parameter_text(const std::string& name, const std::string& type, bool has_default) {
  const bool is_vararg = type.starts_with("vararg ");
  const std::string typed = name.empty() ? type
                            : is_vararg  ? "vararg " + name + ": " + type.substr(7)
                                         : name + ": " + type;
  return has_default ? typed + " = ..." : typed;
}

std::string parameter_list(std::span<const Param> params) {
  std::vector<std::string> shown;
  shown.reserve(params.size());
  for (const Param& param : params) {
    const std::string type = (param.marks.empty() ? "" : "vararg ") + without_packages(param.type.text);
    shown.push_back(parameter_text(param.name, type, param.default_value.has_value()));
  }
  return "(" + join(shown, ", ") + ")";
}

std::string receiver_text(const Member& member, std::size_t receivers) {
  return receivers == 0 ? "" : without_packages(member.params[receivers - 1].type.text) + ".";
}

std::string property_declaration(const Member& member) {
  const bool is_variable = member.sort == Sort::kProperty ? member.is(kMutable) : !member.is(kFinal);
  const TypeName& type = member.is_setter ? member.params.back().type : member.result;
  return (is_variable ? "var " : "val ") +
         receiver_text(member, member.params.size() - (member.is_setter ? 1 : 0)) + member.source_name +
         ": " + without_packages(type.text);
}

std::vector<SignaturePiece> kotlin_pieces(const Signature& /*signature*/, std::span<const Parameter> shown) {
  std::vector<SignaturePiece> pieces;
  for (const Parameter& param : shown)
    pieces.push_back({param.name, parameter_text(param.name, param.type, param.default_value.has_value())});
  return pieces;
}

}  // namespace

bool is_primitive(std::string_view key) { return std::ranges::count(kPrimitives, key, &Primitive::java) > 0; }

std::string kotlin_name(std::string_view key) {
  if (key == "java.lang.Object") return "Any";
  if (key == "java.lang.Void") return "Nothing";
  for (const Primitive& primitive : kPrimitives) {
    if (key == primitive.java) return std::string(primitive.kotlin);
    if (key == primitive.box) return std::string(primitive.kotlin) + "?";
  }
  std::string name(key);
  std::ranges::replace(name, '$', '.');
  return name;
}

std::string kotlin_array(std::string_view element_key, std::string element, std::size_t dimensions) {
  if (dimensions > 0 && is_primitive(element_key)) {
    element += "Array";
    --dimensions;
  }
  std::string opening;
  for (std::size_t i = 0; i < dimensions; ++i) opening += "Array<";
  return dimensions == 0 ? element : opening + element + std::string(dimensions, '>');
}

std::string without_packages(std::string_view type) {
  const auto is_in_name = [](char c) {
    return is_word_character(c) || c == '.' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
  };
  std::string shown;
  while (!type.empty()) {
    std::string_view name(type.begin(), std::ranges::find_if_not(type, is_in_name));
    if (name.empty()) name = type.substr(0, 1);
    type.remove_prefix(name.size());
    while (!name.empty() && name[0] >= 'a' && name[0] <= 'z' && name.find('.') != std::string_view::npos)
      name.remove_prefix(name.find('.') + 1);
    shown += name;
  }
  return with_arrows(std::move(shown));
}

std::string kotlin_declaration(const Member& member) {
  if (member.sort == Sort::kEnumValue) return member.name;
  std::string text = member.is(kComposable) ? "@Composable " : "";
  if (member.is(kProtected)) text += "protected ";
  if (member.is(kAbstract) && !member.is(kHasBody)) text += "abstract ";
  if (member.is_attribute()) return text + property_declaration(member);
  if (member.sort == Sort::kConstructor) return text + "constructor" + parameter_list(member.params);
  text += member.is(kSuspend) ? "suspend fun " : "fun ";
  if (!member.type_parameters.empty()) text += member.type_parameters + " ";
  text += receiver_text(member, member.receivers) + member.name +
          parameter_list(std::span(member.params).subspan(member.receivers));
  const bool shows_result = member.result.text != "suspend" && without_packages(member.result.text) != "Unit";
  return shows_result ? text + ": " + without_packages(member.result.text) : text;
}

const Spelling& kotlin_spelling() {
  static constexpr Spelling kSpelling{kotlin_pieces, ": "};
  return kSpelling;
}

}  // namespace gitapi::formats::typed::kotlin
