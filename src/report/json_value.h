#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "gitapi/model/review.h"

// For the formats that are made of JSON. It is a heavy header: keep it out of other headers.
namespace gitapi::report {

using Json = nlohmann::ordered_json;

// Fills an object in order, with no search for each key and no copy as it grows.
class JsonObject {
 public:
  explicit JsonObject(std::size_t most_keys) : members_(value_.get_ref<Json::object_t&>()) {
    members_.reserve(most_keys);
  }

  template <typename Value>
  void add(const char* key, Value&& value) {
    members_.emplace_back(key, std::forward<Value>(value));
  }
  // A key that does not apply is left out.
  template <typename Value>
  void add_unless_empty(const char* key, const Value& value) {
    if (!value.empty()) add(key, value);
  }
  template <typename Value>
  void add_if_present(const char* key, const std::optional<Value>& value) {
    if (value) add(key, *value);
  }
  Json take() { return std::move(value_); }

 private:
  Json value_ = Json::object();
  Json::object_t& members_;
};

template <typename Item, typename Convert>
Json json_array(const std::vector<Item>& items, Convert convert) {
  Json::array_t array;
  array.reserve(items.size());
  for (const Item& item : items) array.push_back(convert(item));
  return array;
}

Json json_of(const Review& review);
Json json_of(const CommitInfo& commit);

// One line of ASCII, so that no control character reaches a terminal. Invalid UTF-8 is replaced.
std::string json_line(const Json& value);

}  // namespace gitapi::report
