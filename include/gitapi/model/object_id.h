#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace gitapi {

// A git object's SHA-1. All zeros stands for "none".
struct ObjectId {
  static constexpr std::size_t kSize = 20;
  std::array<std::uint8_t, kSize> bytes{};

  static std::optional<ObjectId> from_hex(std::string_view text);
  static ObjectId from_raw(const void* raw) {
    ObjectId id;
    std::memcpy(id.bytes.data(), raw, kSize);
    return id;
  }

  std::string hex() const;
  std::string short_hex() const { return hex().substr(0, 11); }
  bool is_zero() const { return *this == ObjectId{}; }

  bool operator==(const ObjectId& other) const {
    return std::memcmp(bytes.data(), other.bytes.data(), kSize) == 0;
  }
  std::strong_ordering operator<=>(const ObjectId& other) const { return bytes <=> other.bytes; }
};

}  // namespace gitapi

template <>
struct std::hash<gitapi::ObjectId> {
  std::size_t operator()(const gitapi::ObjectId& id) const noexcept {
    std::size_t value = 0;
    std::memcpy(&value, id.bytes.data(), sizeof value);
    return value;
  }
};
