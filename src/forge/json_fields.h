#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "gitapi/model/text.h"

// Forges leave fields out or make them null, so these give an empty value for anything unexpected.
namespace gitapi::forge {

using Json = nlohmann::json;

// `path` is keys joined by dots.
inline const Json& field(const Json& json, std::string_view path) {
  static const Json kNull;
  const Json* at = &json;
  for (const std::string_view key : split(path, '.')) {
    const auto found = at->find(key);
    if (found == at->end()) return kNull;
    at = &*found;
  }
  return *at;
}

inline std::string text_at(const Json& json, std::string_view path) {
  const Json& value = field(json, path);
  return value.is_string() ? value.get<std::string>() : "";
}

inline std::int64_t number_at(const Json& json, std::string_view path) {
  const Json& value = field(json, path);
  return value.is_number_integer() ? value.get<std::int64_t>() : 0;
}

// GitLab lists names; the others list objects.
inline std::vector<std::string> label_names(const Json& labels) {
  std::vector<std::string> names;
  for (const Json& label : labels) {
    names.push_back(label.is_string() ? label.get<std::string>() : text_at(label, "name"));
  }
  return names;
}

}  // namespace gitapi::forge
