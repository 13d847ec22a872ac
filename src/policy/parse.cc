#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "policy/screen.h"
#include "policy/tables.h"

namespace gitapi::policy {
namespace {

constexpr int kVersion = 1;

struct TableInfo {
  std::string_view name;
  Names keys;
  void (*read)(const toml::table&, Policy&) = nullptr;
};

const std::vector<TableInfo> kTables = {
    {"",
     {"version", "gate", "severity", "symbols", "folders", "accept", "names", "releases", "python",
      "record"}},
    {"gate", {"fail_on", "stability", "label", "baseline", "accept_from", "deprecated_for"}, read_gate},
    {"symbols", {"experimental", "internal", "ignored", "keyword_only"}, read_symbols},
    {"folders", {"pinned", "excluded"}, read_folders},
    {"accept",
     {"fingerprint", "symbol", "kind", "reason", "severity", "surfaces", "names", "targets", "after"}},
    {"names", {"prefixes", "surfaces"}, read_names},
    {"releases", {"tag_prefix"}, read_releases},
    {"python", {"packages", "paths", "include", "exclude"}, read_python},
    {"record", {"packages", "output", "include", "exclude", "may_print", "paths", "setup"}, read_record},
};

void expect_key(std::string_view table, const toml::key& key) {
  const Names& known = std::ranges::find(kTables, table, &TableInfo::name)->keys;
  if (std::ranges::find(known, key.str()) != known.end()) return;
  // "exclude" under [folders] is a slip for "excluded", though [record] has such a key.
  const bool is_slip = !nearest(key.str(), known).empty();
  for (const TableInfo& home : kTables) {
    if (is_slip || std::ranges::find(home.keys, key.str()) == home.keys.end()) continue;
    const std::string place = home.name.empty()       ? "at the top, before any table"
                              : home.name == "accept" ? "under [[accept]]"
                                                      : fmt::format("under [{}]", home.name);
    fail(key.source(), fmt::format("'{}' belongs {}", key.str(), place));
  }
  expect_among(known, key.str(), key.source(), "key");
}

const toml::table& table_of(const toml::node& node, std::string_view name) {
  const toml::table* table = node.as_table();
  if (table == nullptr) fail(node.source(), fmt::format("'{0}' must be a table; write [{0}]", name));
  for (const auto& [key, value] : *table) expect_key(name, key);
  return *table;
}

void check_version(const toml::node& node) {
  const auto version = node.value_exact<std::int64_t>();
  if (!version || *version < 1) fail(node.source(), "'version' takes a whole number; write version = 1");
  if (*version > kVersion) {
    fail(node.source(), fmt::format("policy version {} is newer than this gitapi, which reads version {}; "
                                    "upgrade gitapi",
                                    *version, kVersion));
  }
}

toml::table document_of(std::string_view bytes, const std::string& name) {
  screen(bytes, name);
  try {
    return toml::parse(bytes, std::string_view(name));
  } catch (const toml::parse_error& error) {
    fail(error.source(), fmt::format("not valid TOML: {}", error.description()));
  }
}

}  // namespace

Policy parse(std::string_view bytes, const std::string& name, const std::vector<std::string>& known_kinds) {
  const toml::table document = document_of(bytes, name);
  // First, since a newer file's keys are no typos.
  if (const toml::node* version = document.get("version")) check_version(*version);
  table_of(document, "");

  Policy policy;
  for (const TableInfo& table : kTables) {
    const toml::node* node = document.get(table.name);
    if (node != nullptr && table.read != nullptr) table.read(table_of(*node, table.name), policy);
  }
  if (const toml::node* node = document.get("severity")) read_severities(*node, known_kinds, policy);
  if (const toml::node* node = document.get("accept")) {
    if (!node->is_array()) fail(node->source(), "'accept' is a list of tables; write [[accept]]");
    const toml::array& entries = *node->as_array();
    if (entries.empty() || !entries.front().is_table() || entries.front().as_table()->is_inline())
      policy.inline_entries = position_of(entries.source().begin);
    for (const toml::node& entry : entries) {
      if (!entry.is_table()) fail(entry.source(), "each accepted finding is a table; write [[accept]]");
      read_accepted(table_of(entry, "accept"), known_kinds, policy);
    }
  }
  return policy;
}

}  // namespace gitapi::policy
