#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The lines of a signature file, in formats 1.0 to 6.0. Types are left as text, without their annotations.
namespace gitapi::formats::metalava {

struct Annotated {
  std::vector<std::string_view> annotations;  // their names
  std::string name;
  std::string type;

  // By the last part of its name.
  bool has(std::string_view annotation) const;
};

struct Parameter : Annotated {
  bool is_optional = false;
};

struct Entry : Annotated {
  enum class Form { kType, kConstructor, kMethod, kField, kEnumConstant, kProperty };
  Form form = Form::kType;
  unsigned traits = 0;
  std::string_view noun;                   // of a type
  std::vector<std::string_view> keywords;  // those that only Kotlin source sees
  std::string type_parameters;
  std::vector<Parameter> params;
  std::vector<std::string> supertypes;
  std::vector<std::string> thrown;
  std::string_view value;
};

using Form = Entry::Form;

std::optional<Entry> parse_entry(std::string_view line);

// The name in `package a.b {`. Nothing for any other line.
std::optional<std::string> parse_package(std::string_view line);

}  // namespace gitapi::formats::metalava
