#pragma once

#include <optional>
#include <string_view>
#include <vector>

// The lines of a klib dump: `DECLARATION // SIGNATURE`.
namespace gitapi::formats::klib {

struct Entry {
  enum class Form { kType, kFunction, kConstructor, kProperty, kGetter, kSetter, kEnumEntry };
  Form form = Form::kType;
  unsigned traits = 0;
  std::string_view noun;     // of a type
  std::string_view keyword;  // `fun`, `inline` or `const`
  std::string_view package;
  std::string_view path;  // below the package, with dots
  std::string_view name;  // an accessor has its property's
  // These three keep their brackets.
  std::string_view type_parameters;
  std::string_view receivers;
  std::string_view params;
  std::string_view result;   // or the supertypes
  std::string_view mangled;  // the signature after the bar
  bool opens = false;        // its members follow
};

using Form = Entry::Form;

// Allocates nothing, since every line of every version passes through.
std::optional<Entry> parse_entry(std::string_view line);

// The types of its context parameters, as the signature has them. Older declarations name the wrong ones.
std::vector<std::string_view> contexts_of(const Entry& entry);

}  // namespace gitapi::formats::klib
