#include "gitapi/model/text.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <tuple>
#include <utility>

namespace gitapi {

std::string_view last_part(std::string_view name, char separator) {
  const auto at = name.rfind(separator);
  return at == std::string_view::npos ? name : name.substr(at + 1);
}

std::string_view parent_of(std::string_view name, char separator) {
  const auto at = name.rfind(separator);
  return at == std::string_view::npos ? std::string_view() : name.substr(0, at);
}

bool is_within(std::string_view name, std::string_view ancestor, char separator) {
  return name.starts_with(ancestor) && (name.size() == ancestor.size() || name[ancestor.size()] == separator);
}

bool is_plainer_name(std::string_view a, std::string_view b) {
  return std::tuple(std::ranges::count(a, '.'), a.size(), a) <
         std::tuple(std::ranges::count(b, '.'), b.size(), b);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    (result += text.substr(0, at)) += to;
    text.remove_prefix(at + from.size());
  }
  return result += text;
}

bool glob_matches(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(previous);
    previous.swap(row);
  }
  return previous[b.size()];
}

std::vector<std::string> nearest(std::string_view typed, const std::vector<std::string>& known,
                                 std::size_t most) {
  const std::string wanted = lower_case(typed);
  const std::size_t tolerance = std::clamp<std::size_t>(wanted.size() / 3, 1, 3);
  std::vector<std::pair<std::size_t, std::string>> close;
  for (const std::string& name : known) {
    if (std::max(name.size(), wanted.size()) - std::min(name.size(), wanted.size()) > tolerance) continue;
    const std::size_t distance = edit_distance(wanted, lower_case(name));
    if (distance <= tolerance) close.emplace_back(distance, name);
  }
  std::ranges::sort(close);
  std::vector<std::string> names;
  for (auto& [distance, name] : close) {
    if (names.size() < most && (names.empty() || names.back() != name)) names.push_back(std::move(name));
  }
  return names;
}

std::size_t common_prefix(std::string_view a, std::string_view b) {
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t size = 0;
  const auto advance_by = [&](std::size_t step) {
    while (size + step <= most && std::memcmp(a.data() + size, b.data() + size, step) == 0) size += step;
  };
  advance_by(512);
  advance_by(8);
  advance_by(1);
  return size;
}

}  // namespace gitapi
