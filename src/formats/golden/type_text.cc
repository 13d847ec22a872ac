#include "formats/golden/type_text.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::golden {
namespace {

constexpr std::string_view kPunctuation = "[]|, ";
constexpr std::string_view kLiteralStart = "Literal[";

std::string write_types(const std::vector<SharedType>& types, std::string_view separator) {
  std::vector<std::string> texts;
  texts.reserve(types.size());
  for (const SharedType& type : types) texts.push_back(write_type(*type));
  return join(texts, separator);
}

class TypeReader {
 public:
  explicit TypeReader(std::string_view text) : rest_(text) {}

  SharedType whole() {
    const SharedType type = alternatives(0);
    return rest_.empty() ? type : nullptr;
  }

 private:
  using enum Type::Kind;

  bool accept(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string take(std::size_t size) {
    std::string text(rest_.substr(0, size));
    rest_.remove_prefix(text.size());
    return text;
  }

  SharedType alternatives(int depth) {
    if (depth > 4 * kMaxNesting) return nullptr;
    std::vector<SharedType> members;
    do {
      members.push_back(one(depth));
      if (members.back() == nullptr) return nullptr;
    } while (accept(" | "));
    return members.size() == 1 ? members.front() : union_of(members);
  }

  // What follows an opening bracket.
  std::optional<std::vector<SharedType>> arguments(int depth) {
    std::vector<SharedType> types;
    while (!accept("]")) {
      if (!types.empty() && !accept(", ")) return std::nullopt;
      types.push_back(alternatives(depth + 1));
      if (types.back() == nullptr) return std::nullopt;
    }
    return types;
  }

  // An enum's member follows its enum and a blank.
  SharedType literal() {
    std::size_t end = 0;
    for (char quote = 0; end < rest_.size() && (quote != 0 || rest_[end] != ']'); ++end) {
      const char c = rest_[end];
      if (c == '\\') ++end;
      if (c == '"' || c == '\'') quote = quote == 0 ? c : quote == c ? '\0' : quote;
    }
    const std::string value = take(end);
    if (!accept("]")) return nullptr;
    const std::size_t blank = value.find(' ');
    if (blank == std::string::npos || value.find_first_of("'\"") != std::string::npos)
      return make_type(kLiteral, value);
    return make_type(kLiteral, value.substr(blank + 1), {make_type(kClass, value.substr(0, blank))});
  }

  SharedType one(int depth) {
    if (accept(kLiteralStart)) return literal();
    const Type::Kind kind = rest_.starts_with('[') ? kList
                            : accept("~")          ? kVariable
                            : accept("?")          ? kOpaque
                            : accept("!")          ? kNew
                                                   : kClass;
    std::string name = take(rest_.find_first_of(kPunctuation));
    if (kind == kClass) {
      if (name.empty()) return nullptr;
      for (const Type::Kind word : {kAny, kNever, kNone, kEllipsis}) {
        if (name == to_text(Type{word})) return make_type(word);
      }
    }
    std::optional<std::vector<SharedType>> inside =
        accept("[") ? arguments(depth) : std::vector<SharedType>();
    if (inside && kind == kNew && inside->size() != 1) return nullptr;
    return inside ? make_type(kind, std::move(name), std::move(*inside)) : nullptr;
  }

  std::string_view rest_;
};

}  // namespace

std::string write_type(const Type& type) {
  using enum Type::Kind;
  if (type.kind == kUnion) return write_types(type.arguments, " | ");
  if (type.kind == kList) return "[" + write_types(type.arguments, ", ") + "]";
  if (type.kind == kLiteral) {
    const std::string owner = type.arguments.empty() ? "" : type.arguments[0]->name + " ";
    return std::string(kLiteralStart) + owner + type.name + "]";
  }
  const char* mark = type.kind == kVariable ? "~" : type.kind == kOpaque ? "?" : type.kind == kNew ? "!" : "";
  if (type.kind != kClass && *mark == 0) return to_text(type);
  std::string text = mark + type.name;
  std::ranges::replace_if(
      text, [](char c) { return kPunctuation.find(c) != std::string_view::npos; }, '_');
  return type.arguments.empty() ? text : text + "[" + write_types(type.arguments, ", ") + "]";
}

SharedType read_type(std::string_view text) { return TypeReader(text).whole(); }

}  // namespace gitapi::formats::golden
