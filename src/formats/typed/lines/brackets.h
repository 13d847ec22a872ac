#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

// Lists in brackets, as the lines of API files have them: `(a, Map<K, V>, "x, y")`.
namespace gitapi::formats::typed {

inline constexpr std::size_t kNowhere = std::string_view::npos;

// Past the bracket or literal that opens at `at`, or past any other character. Nowhere if it is not closed.
std::size_t end_of_item(std::string_view text, std::size_t at);

// The first or last place of a character outside all brackets and literals.
std::size_t find_outside(std::string_view text, char wanted, bool last = false);

std::vector<std::string_view> split_outside(std::string_view text, char separator);
// The items of a list with its brackets.
std::vector<std::string_view> items_in(std::string_view list);

}  // namespace gitapi::formats::typed
