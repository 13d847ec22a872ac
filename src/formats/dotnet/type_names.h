#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/names.h"

// Types as the analyzer writes them, such as `System.Func<(int Size, string! Name), T?>!`.
namespace gitapi::formats::dotnet {

using TypeScope = std::vector<std::string_view>;  // the type parameters that a declaration can name

inline constexpr auto kIdentifierCharacters = [] {
  std::array<bool, 256> table{};
  for (std::size_t c = 0; c < table.size(); ++c) {
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
               c == '@' || c == '$' || c >= 0x80;
  }
  return table;
}();

inline bool is_identifier_character(char c) { return kIdentifierCharacters[static_cast<unsigned char>(c)]; }

// `System.ValueTuple<int, T>` gives `(int, T)`, and `System.Nullable<T>` gives `T?`.
std::string in_usual_spelling(std::string_view text);

// What is left of a type after compiling, as far as its text tells. Type parameters go by their places.
std::string key_of_type(std::string_view text, const TypeScope& scope);

// One of the types that a type is made of.
struct Nullability {
  std::string_view name;  // "[]" for an array and "()" for a tuple
  char mark = ' ';        // or ! or ?
  bool is_type_parameter = false;
};

struct TypeParts {
  std::vector<Nullability> marks;
  std::vector<std::string_view> element_names;  // of its tuples
};

TypeParts parts_of(std::string_view text, std::string_view key);

// Also drops `!`, which C# does not write. Literals are left alone.
std::string without_namespaces(std::string_view text);

}  // namespace gitapi::formats::dotnet
