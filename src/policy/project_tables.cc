#include <fmt/format.h>

#include <algorithm>

#include "policy/tables.h"

namespace gitapi::policy {
namespace {

// A pattern for a module or a class also covers what is in it.
Names symbols_at(const toml::table& table, std::string_view key) {
  Names globs;
  for (const std::string& pattern : patterns_at(table, key)) {
    globs.push_back(pattern);
    if (!pattern.ends_with('*')) globs.push_back(pattern + ".*");
  }
  return globs;
}

Names folders_at(const toml::table& table, std::string_view key) {
  Names folders;
  for (const toml::node& item : list_at(table, key)) {
    const std::string folder = folder_of(item, key);
    folders.push_back(folder.empty() ? "*" : folder);
  }
  return folders;
}

std::map<std::string, std::string, std::less<>> new_names_at(const toml::table& table, std::string_view key) {
  std::map<std::string, std::string, std::less<>> names;
  const toml::node* node = table.get(key);
  if (node == nullptr) return names;
  if (!node->is_table())
    fail(node->source(), fmt::format("'{0}' takes a table; write {0} = {{ name = \"...\" }}", key));
  const auto plain = [&](std::string_view name, const toml::node& value) {
    if (name.ends_with('.')) name.remove_suffix(1);
    if (name.empty()) fail(value.source(), fmt::format("an empty name in '{}'", key));
    return std::string(name);
  };
  for (const auto& [name, value] : *node->as_table()) {
    if (value.is_table()) fail(value.source(), "a name with a dot in it needs quotes");
    names.emplace(plain(name.str(), value), plain(text_of(value, name.str()), value));
  }
  return names;
}

PythonScope scope_at(const toml::table& table) {
  PythonScope scope{.include = patterns_at(table, "include"), .exclude = patterns_at(table, "exclude")};
  if (table.contains("packages")) scope.packages = patterns_at(table, "packages");
  if (table.contains("paths")) scope.paths = patterns_at(table, "paths");
  return scope;
}

void add_new(Names& names, const Names& more) {
  for (const std::string& name : more) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
}

}  // namespace

void read_symbols(const toml::table& table, Policy& policy) {
  policy.experimental = symbols_at(table, "experimental");
  policy.internal = symbols_at(table, "internal");
  policy.ignored = symbols_at(table, "ignored");
  policy.keyword_only = symbols_at(table, "keyword_only");
}

void read_folders(const toml::table& table, Policy& policy) {
  policy.pinned_folders = folders_at(table, "pinned");
  policy.excluded_folders = folders_at(table, "excluded");
}

void read_names(const toml::table& table, Policy& policy) {
  policy.naming.prefixes = new_names_at(table, "prefixes");
  policy.naming.surfaces = new_names_at(table, "surfaces");
}

void read_releases(const toml::table& table, Policy& policy) {
  if (const toml::node* prefix = table.get("tag_prefix")) policy.tag_prefix = text_of(*prefix, "tag_prefix");
}

void read_python(const toml::table& table, Policy& policy) {
  policy.python = scope_at(table);
  // These four say what is public, which does not depend on the reader.
  policy.record.packages = policy.python.packages.value_or(Names());
  policy.record.paths = policy.python.paths;
  policy.record.include = policy.python.include;
  policy.record.exclude = policy.python.exclude;
  for (const toml::node& item : list_at(table, "paths")) folder_of(item, "paths");
  for (const toml::node& item : list_at(table, "packages")) {
    const std::string& name = text_of(item, "packages");
    if (name.find_first_of("/\\-* ") == std::string::npos) continue;
    fail(item.source(),
         fmt::format("'{}' is not a package's name; give it as `import` would, and its folder under 'paths'",
                     name));
  }
}

void read_record(const toml::table& table, Policy& policy) {
  const PythonScope own = scope_at(table);
  Recording& record = policy.record;
  record.names_packages = own.packages && !own.packages->empty();
  if (record.names_packages) record.packages = *own.packages;
  if (own.paths) record.paths = own.paths;
  add_new(record.include, own.include);
  add_new(record.exclude, own.exclude);
  if (const toml::node* output = table.get("output")) {
    record.output = folder_of(*output, "output");
    if (record.output.empty()) record.output = ".";
  }
  record.may_print = patterns_at(table, "may_print");
  if (const toml::node* setup = table.get("setup")) record.setup = text_of(*setup, "setup");

  PythonScope& source = policy.python;
  if (own.packages && !source.packages) source.packages = own.packages;
  if (own.packages && !source.packages->empty()) add_new(*source.packages, *own.packages);
  if (own.paths) add_new(source.paths ? *source.paths : source.paths.emplace(), *own.paths);
  source.include = record.include;
  source.exclude = record.exclude;
}

}  // namespace gitapi::policy
