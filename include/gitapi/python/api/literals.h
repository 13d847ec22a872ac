#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The values of defaults. Most goldens hold the str() of a value, and a recording holds its source.
namespace gitapi::python {

// Equal for equal numbers, such as 10, 10.0 and 1e+01. Nothing where Python prints no number so.
std::optional<std::string> exact_number(std::string_view text);

struct EnumMember {
  std::string_view type;
  std::string_view name;
};

// "Mode.FAST" or "<Mode.FAST: 1>". The capitals tell it from a string such as "model.json".
std::optional<EnumMember> enum_member(std::string_view text);

// What stands between the outer brackets of a collection, cut at its own separators. Empty for other values.
std::vector<std::string_view> items_of_literal(std::string_view text, char separator = ',');

// The same on every machine and in every release, so goldens may store it.
std::uint64_t stable_hash(std::string_view text);

// As repr() prints a string.
std::string as_string(std::string_view text);

// A Python expression for a default. What has none, such as "<function relu>", becomes a string.
std::string printed_value_as_source(std::string_view text);
std::string recorded_value_as_source(std::string_view text);

}  // namespace gitapi::python
