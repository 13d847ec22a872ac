#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Small operations on dotted names, paths and words.
namespace gitapi {

// "a.b.c" gives "c" and "a.b". Without the separator, they give the whole name and "".
std::string_view last_part(std::string_view name, char separator = '.');
std::string_view parent_of(std::string_view name, char separator = '.');

// Whether `name` is `ancestor` or lies under it.
bool is_within(std::string_view name, std::string_view ancestor, char separator = '.');

// Orders dotted names by which a person would sooner use: the shallower, then the shorter.
bool is_plainer_name(std::string_view a, std::string_view b);

// Lets a table with string keys be searched by a view.
struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const { return std::hash<std::string_view>()(text); }
};

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Shell-style patterns, where * also crosses dots and slashes.
bool glob_matches(const std::string& pattern, const std::string& text);

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b);

// Up to `most` of `known` that `typed` may be a slip for, nearest first.
std::vector<std::string> nearest(std::string_view typed, const std::vector<std::string>& known,
                                 std::size_t most = 1);

// How many leading bytes are equal. Made for long runs, where std::mismatch goes byte by byte.
std::size_t common_prefix(std::string_view a, std::string_view b);

}  // namespace gitapi
