#include "formats/dotnet/type_names.h"

#include <algorithm>
#include <array>

#include "formats/typed/lines/brackets.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

// With these, `?` makes another type whatever else the file says.
constexpr std::array<std::string_view, 23> kValueTypes = {"()",
                                                          "bool",
                                                          "byte",
                                                          "char",
                                                          "decimal",
                                                          "double",
                                                          "float",
                                                          "int",
                                                          "long",
                                                          "nint",
                                                          "nuint",
                                                          "sbyte",
                                                          "short",
                                                          "uint",
                                                          "ulong",
                                                          "ushort",
                                                          "System.DateOnly",
                                                          "System.DateTime",
                                                          "System.DateTimeOffset",
                                                          "System.Guid",
                                                          "System.Threading.CancellationToken",
                                                          "System.TimeOnly",
                                                          "System.TimeSpan"};

constexpr auto kKeywordTypes =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"IntPtr", "nint"},
                                                                  {"UIntPtr", "nuint"},
                                                                  {"Boolean", "bool"},
                                                                  {"Byte", "byte"},
                                                                  {"SByte", "sbyte"},
                                                                  {"Char", "char"},
                                                                  {"Int16", "short"},
                                                                  {"UInt16", "ushort"},
                                                                  {"Int32", "int"},
                                                                  {"UInt32", "uint"},
                                                                  {"Int64", "long"},
                                                                  {"UInt64", "ulong"},
                                                                  {"Single", "float"},
                                                                  {"Double", "double"},
                                                                  {"Decimal", "decimal"},
                                                                  {"String", "string"},
                                                                  {"Object", "object"}});

// Two spellings of one compiled type. Which the analyzer writes depends on the compiler's version.
std::string_view usual_spelling(std::string_view name) {
  if (name == "dynamic") return "object";
  if (name == "ValueTuple") return "System.ValueTuple";
  if (!name.starts_with("System.") || name.size() > 14) return name;
  const auto* const known =
      std::ranges::find(kKeywordTypes, name.substr(7), &std::pair<std::string_view, std::string_view>::first);
  return known == kKeywordTypes.end() ? name : known->second;
}

std::string_view take_dotted_name(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c != '.' && !is_identifier_character(c); });
  const std::string_view name(text.begin(), end);
  text.remove_prefix(name.size());
  return name;
}

// One pass over a type's text, which gives both its key and what the key leaves out.
class TypeScanner {
 public:
  TypeScanner(std::string_view text, const TypeScope& scope) : rest_(text), scope_(scope) {
    while (!rest_.empty()) {
      if (const std::string_view name = take_dotted_name(rest_); !name.empty()) {
        read_name(name);
      } else {
        read_sign();
      }
    }
  }

  std::string key;
  TypeParts parts;

 private:
  void read_name(std::string_view name) {
    if (follows_type_ && !open_.empty() && open_.back() == "()") {
      parts.element_names.push_back(name);
      return;
    }
    name = usual_spelling(name);
    if (!key.empty() && is_identifier_character(key.back())) key += ' ';
    const auto place = std::find(scope_.rbegin(), scope_.rend(), name);
    const bool is_type_parameter = place != scope_.rend() || name.starts_with('$');
    key += place != scope_.rend() ? "$" + std::to_string(scope_.rend() - place) : std::string(name);
    last_name_ = name;
    const bool is_keyword = name == "ref" || name == "in" || name == "out" || name == "Of";
    if (!rest_.starts_with('<') && !is_keyword) end_type(name, is_type_parameter);
  }

  void read_sign() {
    const char sign = rest_[0];
    rest_.remove_prefix(1);
    if (sign == ' ' || sign == '\t' || sign == '!') return;
    key += sign;
    follows_type_ = sign == '*';
    if (sign == '<' || sign == '[' || sign == '(') {
      open_.push_back(sign == '<' ? last_name_ : sign == '[' ? "[]" : "()");
    } else if ((sign == '>' || sign == ']' || sign == ')') && !open_.empty()) {
      const std::string_view name = open_.back();
      open_.pop_back();
      if (!rest_.starts_with('.')) end_type(name, false);
    }
  }

  void end_type(std::string_view name, bool is_type_parameter) {
    follows_type_ = true;
    const char mark = rest_.starts_with('!') || rest_.starts_with('?') ? rest_[0] : ' ';
    if (mark != ' ') rest_.remove_prefix(1);
    if (mark == '?' && std::ranges::find(kValueTypes, name) != kValueTypes.end()) key += '?';
    parts.marks.push_back({name, mark, is_type_parameter});
  }

  std::string_view rest_;
  const TypeScope& scope_;
  std::vector<std::string_view> open_;
  std::string_view last_name_;
  bool follows_type_ = false;
};

}  // namespace

std::string in_usual_spelling(std::string_view text) {
  std::string usual(text);
  if (text.find("le<") == std::string_view::npos) return usual;
  for (const std::string_view name : {"ValueTuple<", "Nullable<"}) {
    // From the right, so that an inner one is done before the one around it.
    std::size_t at = usual.size();
    for (int done = 0; done < kMaxNesting && at > 0 && (at = usual.rfind(name, at - 1)) != usual.npos;
         ++done) {
      const std::size_t open = at + name.size() - 1;
      const std::size_t end = typed::end_of_item(usual, open);
      if (std::string_view(usual).substr(0, at).ends_with("System.")) at -= 7;
      if (end == usual.npos || (at > 0 && (usual[at - 1] == '.' || is_identifier_character(usual[at - 1]))))
        continue;
      const std::string inner = usual.substr(open + 1, end - open - 2);
      if (name[0] == 'N') usual.replace(at, end - at, inner + "?");
      if (name[0] == 'V' && typed::find_outside(inner, ',') != usual.npos)
        usual.replace(at, end - at, "(" + inner + ")");
    }
  }
  return usual;
}

std::string key_of_type(std::string_view text, const TypeScope& scope) {
  // Most types are a plain name, whose key is that name.
  std::string_view rest = text;
  const std::string_view name = take_dotted_name(rest);
  if ((rest.empty() || rest == "!") && std::ranges::find(scope, name) == scope.end() &&
      usual_spelling(name) == name)
    return std::string(name);
  return TypeScanner(text, scope).key;
}

TypeParts parts_of(std::string_view text, std::string_view key) {
  const TypeScope none;
  TypeParts parts = TypeScanner(text, none).parts;
  // Only the key still knows which names are type parameters.
  const std::vector<Nullability> of_key = TypeScanner(key, none).parts.marks;
  for (std::size_t i = 0; i < std::min(parts.marks.size(), of_key.size()); ++i) {
    parts.marks[i].is_type_parameter = of_key[i].is_type_parameter;
  }
  return parts;
}

std::string without_namespaces(std::string_view text) {
  if (text.empty() || text[0] == '"' || text[0] == '\'' || text[0] == '-' ||
      (text[0] >= '0' && text[0] <= '9')) {
    return std::string(text);
  }
  std::string result;
  while (!text.empty()) {
    if (const std::string_view name = take_dotted_name(text); !name.empty()) {
      result += name[0] == '.' ? name : last_part(name);
    } else {
      if (text[0] != '!') result += text[0];
      text.remove_prefix(1);
    }
  }
  return result;
}

}  // namespace gitapi::formats::dotnet
