#include "formats/metalava/type_names.h"

#include <algorithm>

#include "formats/typed/kotlin/spelling.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::metalava {
namespace {

using namespace typed;

// Only capitals tell a nested class from a package. java.lang is left out.
std::string key_of_name(std::string_view name) {
  if (name.empty() || kotlin::is_primitive(name)) return std::string(name);
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::string key = is_capital(name[0]) ? "java.lang." : "";
  bool is_in_class = false;
  for (const std::string_view part : split(name, '.')) {
    if (part.data() != name.data()) key += is_in_class ? '$' : '.';
    key += part;
    is_in_class |= !part.empty() && is_capital(part[0]);
  }
  return key;
}

std::string unboxed_name(std::string_view key) {
  std::string name = kotlin::kotlin_name(key);
  if (name.ends_with('?')) name.pop_back();
  return name;
}

}  // namespace

const TypeScope::Variable* TypeScope::find(std::string_view name) const {
  const auto found = std::find_if(variables_.rbegin(), variables_.rend(),
                                  [&](const Variable& each) { return each.name == name; });
  return found == variables_.rend() ? nullptr : &*found;
}

std::string TypeScope::declare(std::string_view list, std::vector<std::string>& bounds) {
  std::vector<std::string> names;
  std::vector<std::string_view> written_bounds;
  for (const std::string_view item : items_in(list)) {
    const std::size_t extends = std::min(item.find(" extends "), item.size());
    const std::string_view bound = extends < item.size() ? item.substr(extends + 9) : "Object";
    std::string erasure = type_of(bound.substr(0, find_outside(bound, ' '))).key;
    variables_.push_back({names.emplace_back(last_part(item.substr(0, extends), ' ')), std::move(erasure)});
    written_bounds.push_back(bound);
  }
  for (const std::string_view bound : written_bounds) bounds.push_back(translated(bound, true));
  return names.empty() ? "" : "<" + join(names, ", ") + ">";
}

// A key has no variance and no `!`, in which versions of metalava differ.
std::string TypeScope::translated(std::string_view written, bool as_key) const {
  std::string result;
  while (!written.empty()) {
    std::string_view word = written.substr(0, std::max<std::size_t>(written.find_first_of("<>,?![]& "), 1));
    const bool is_wildcard =
        word == "?" && (result.empty() || result.ends_with('<') || result.ends_with(", "));
    if (written.starts_with("? extends ") || written.starts_with("? super ")) {
      word = written.substr(0, written.find(' ', 2) + 1);
      if (!as_key) result += written[2] == 'e' ? "out " : "in ";
    } else if (is_wildcard) {
      result += as_key ? "java.lang.Object" : "*";
    } else if (word == ",") {
      result += ", ";
    } else if (const Variable* variable = find(word)) {
      result += as_key ? "%" + std::to_string(variable - variables_.data()) : std::string(word);
    } else if (word.size() > 1 || (word[0] >= 'A' && word[0] <= 'Z')) {
      result += as_key ? key_of_name(word) : unboxed_name(key_of_name(word));
    } else if (word != "!" && !(word == " " && result.ends_with(' '))) {
      result += word;
    }
    written.remove_prefix(word.size());
  }
  return result;
}

TypeName TypeScope::type_of(std::string_view written) const {
  const bool is_vararg = written.find("...") != kNowhere;
  written = written.substr(0, written.find("..."));
  const std::string_view mark = !is_vararg && (written.ends_with('?') || written.ends_with('!'))
                                    ? written.substr(written.size() - 1)
                                    : "";
  const std::string_view name = written.substr(0, written.find_first_of("<[?!"));
  const std::size_t close = written.rfind('>');
  const std::size_t end = close == kNowhere || close < name.size() ? name.size() : close + 1;
  const auto dimensions = static_cast<std::size_t>(std::ranges::count(written.substr(end), '['));

  const Variable* variable = find(name);
  const std::string element = variable != nullptr ? variable->erasure : key_of_name(name);
  TypeName type{element,
                kotlin::kotlin_array(element, translated(written.substr(0, end), false), dimensions) += mark};
  for (std::size_t i = 0; i < dimensions + (is_vararg ? 1 : 0); ++i) type.key += "[]";
  if (variable != nullptr || end > name.size()) type.arguments = translated(written.substr(0, end), true);
  type.is_unresolved =
      written.find("error.NonExistentClass") != kNowhere || written.find("ErrorType") != kNowhere;
  return type;
}

}  // namespace gitapi::formats::metalava
