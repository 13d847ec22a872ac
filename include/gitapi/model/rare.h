#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace gitapi {

// A string, a vector or an optional that is nearly always empty, and then takes the room of one pointer.
// One file can give a million changes, and most of them fill few fields. It reads like a const T.
template <typename T>
class Rare {
  static constexpr bool kIsText = std::same_as<T, std::string>;
  using Item = typename T::value_type;
  static constexpr bool kIsOptional = std::same_as<T, std::optional<Item>>;

 public:
  Rare() = default;
  template <typename From = T>
  requires(!std::same_as<std::remove_cvref_t<From>, Rare> && std::constructible_from<T, From> &&
           // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): it takes no Rare
           (std::convertible_to<From, T> || std::convertible_to<From, std::string_view>)) Rare(From&& from) {
    T value(std::forward<From>(from));
    if (!is_empty(value)) value_ = std::make_unique<T>(std::move(value));
  }
  Rare(std::initializer_list<Item> items) requires(!kIsText && !kIsOptional) : Rare(T(items)) {}
  Rare(const Rare& other) : value_(other.value_ ? std::make_unique<T>(*other.value_) : nullptr) {}
  Rare(Rare&&) noexcept = default;
  Rare& operator=(Rare other) noexcept {
    value_ = std::move(other.value_);
    return *this;
  }
  ~Rare() = default;

  const T& get() const { return value_ ? *value_ : kNone; }
  T& edit() { return *(value_ ? value_ : value_ = std::make_unique<T>()); }
  operator const T&() const { return get(); }
  operator std::string_view() const requires kIsText { return get(); }

  bool empty() const { return !value_ || is_empty(*value_); }
  void clear() { value_.reset(); }
  std::size_t size() const { return get().size(); }
  auto begin() const requires(!kIsOptional) { return get().begin(); }
  auto end() const requires(!kIsOptional) { return get().end(); }
  const Item& front() const { return get().front(); }
  const Item& operator[](std::size_t index) const { return get()[index]; }
  void push_back(Item item) { edit().push_back(std::move(item)); }

  // As an optional.
  bool has_value() const { return get().has_value(); }
  void reset() { clear(); }
  Item value_or(Item otherwise) const { return empty() ? std::move(otherwise) : **this; }
  explicit operator bool() const requires kIsOptional { return has_value(); }
  const Item& operator*() const { return *get(); }
  Item& operator*() { return *edit(); }
  const Item* operator->() const { return &**this; }
  Item* operator->() { return &**this; }

  friend bool operator<(const Rare& a, const Rare& b) { return a.get() < b.get(); }
  friend bool operator==(const Rare& a, const Rare& b) { return a.get() == b.get(); }
  template <typename Other>
  requires(!std::same_as<Other, Rare>) friend bool operator==(const Rare& a, const Other& b) {
    return a.get() == b;
  }

 private:
  static bool is_empty(const T& value) {
    if constexpr (kIsOptional) {
      return !value;
    } else {
      return value.empty();
    }
  }

  static inline const T kNone{};
  std::unique_ptr<T> value_;
};

using RareText = Rare<std::string>;

inline std::string_view format_as(const RareText& text) { return text; }
inline std::string operator+(std::string left, const RareText& right) { return left += right.get(); }

}  // namespace gitapi
