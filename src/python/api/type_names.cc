#include "gitapi/python/api/type_names.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::python {
namespace {

constexpr std::string_view kEnumMark = "enum ";

// tf_keras is keras, and _io is io.
bool has_word(std::string_view package, std::string_view word) {
  return std::ranges::count(split(package, '_'), word) > 0;
}

}  // namespace

std::string enum_type(std::string_view name) { return std::string(kEnumMark).append(name); }

bool is_enum(std::string_view type) { return type.starts_with(kEnumMark); }

std::string_view short_type_name(std::string_view type) {
  return last_part(type.substr(is_enum(type) ? kEnumMark.size() : 0));
}

std::string_view package_of(std::string_view name) { return name.substr(0, name.find('.')); }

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

}  // namespace gitapi::python
