#include "policy/values.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::policy {

Position position_of(const toml::source_position& where) { return {where.line, where.column}; }

void fail(const toml::source_region& where, std::string_view message) {
  throw Error(fmt::format("{}:{}: {}", where.path ? *where.path : kFileName, where.begin.line, message));
}

void expect_among(const Names& known, std::string_view typed, const toml::source_region& where,
                  std::string_view what, std::string_view listing) {
  if (std::ranges::find(known, typed) != known.end()) return;
  std::string remedy = listing.empty() ? "expected one of: " + join(known, ", ") : std::string(listing);
  if (const Names close = nearest(typed, known); !close.empty()) {
    remedy = fmt::format("did you mean '{}'?", close.front());
  }
  fail(where, fmt::format("unknown {} '{}'; {}", what, typed, remedy));
}

const std::string& text_of(const toml::node& node, std::string_view key) {
  if (!node.is_string()) fail(node.source(), fmt::format("'{}' takes text in quotes", key));
  return node.as_string()->get();
}

std::string choice_of(const toml::node& node, std::string_view key, const Names& choices) {
  const std::string& text = text_of(node, key);
  expect_among(choices, text, node.source(), "value");
  return text;
}

std::string pattern_of(const toml::node& node, std::string_view key) {
  const std::string& text = text_of(node, key);
  if (text.empty()) fail(node.source(), fmt::format("an empty pattern in '{}' matches nothing", key));
  return text;
}

std::string folder_of(const toml::node& node, std::string_view key) {
  const std::string typed = pattern_of(node, key);
  if (std::ranges::any_of(typed, [](char c) { return c == '\\' || (c > 0 && c < ' '); })) {
    fail(node.source(), "a backslash in a folder; write / between its parts");
  }
  Names parts;
  for (const std::string_view part : split(typed, '/')) {
    if (part == "..") fail(node.source(), "'..' in a folder; give it from the top of the repository");
    if (!part.empty() && part != ".") parts.emplace_back(part);
  }
  return join(parts, "/");
}

const toml::array& list_at(const toml::table& table, std::string_view key) {
  static const toml::array kNone;
  const toml::node* node = table.get(key);
  if (node == nullptr) return kNone;
  if (!node->is_array()) fail(node->source(), fmt::format("'{0}' takes a list; write {0} = [\"...\"]", key));
  return *node->as_array();
}

Names patterns_at(const toml::table& table, std::string_view key) {
  Names patterns;
  for (const toml::node& item : list_at(table, key)) patterns.push_back(pattern_of(item, key));
  return patterns;
}

}  // namespace gitapi::policy
