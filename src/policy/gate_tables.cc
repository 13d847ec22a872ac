#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "policy/tables.h"

namespace gitapi::policy {
namespace {

constexpr std::int64_t kMostReleases = 100;

const Names kSeverityNames = {"breaking", "risky", "compatible", "docs"};

void expect_kind(const Names& kinds, std::string_view typed, const toml::source_region& where) {
  expect_among(kinds, typed, where, "kind", "`gitapi explain` lists the kinds");
}

// A kind has a dot in it, so without quotes TOML reads it as a table and a key.
void read_severities_under(const toml::node& node, const std::string& prefix, const Names& kinds,
                           Policy& policy) {
  if (!node.is_table()) fail(node.source(), "'severity' must be a table; write [severity]");
  for (const auto& [key, value] : *node.as_table()) {
    const std::string kind = prefix + std::string(key.str());
    if (value.is_table()) {
      read_severities_under(value, kind + ".", kinds, policy);
      continue;
    }
    expect_kind(kinds, kind, key.source());
    const auto severity = severity_named(choice_of(value, kind, kSeverityNames));
    if (!policy.severities.emplace(kind, severity.value_or(Severity::kBreaking)).second) {
      fail(key.source(), fmt::format("'{}' is set twice", kind));
    }
  }
}

std::string fingerprint_in(const toml::node& node) {
  std::string text = lower_case(text_of(node, "fingerprint"));
  if (text.size() != 16 || text.find_first_not_of("0123456789abcdef") != std::string::npos) {
    fail(node.source(), "a fingerprint is 16 hexadecimal digits; copy it from `gitapi check`");
  }
  return text;
}

void read_bounds(const toml::table& table, Entry& entry) {
  for (const char* key : {"severity", "surfaces", "names", "targets"}) {
    const toml::node* node = table.get(key);
    if (node == nullptr) continue;
    if (entry.fingerprint.empty()) fail(node->source(), fmt::format("'{}' goes with 'fingerprint'", key));
    if (node->is_array() && node->as_array()->empty())
      fail(node->source(), fmt::format("an empty list of {} accepts nothing", key));
  }
  if (const toml::node* severity = table.get("severity"))
    entry.severity = severity_named(choice_of(*severity, "severity", kSeverityNames));
  for (const toml::node& surface : list_at(table, "surfaces"))
    entry.surfaces.push_back(text_of(surface, "surfaces"));
  entry.names = patterns_at(table, "names");
  for (const toml::node& target : list_at(table, "targets"))
    entry.targets.push_back(text_of(target, "targets"));
}

}  // namespace

void read_gate(const toml::table& table, Policy& policy) {
  Gate& gate = policy.gate;
  if (const toml::node* level = table.get("fail_on")) {
    Names choices = kSeverityNames;
    choices.emplace_back("never");
    gate.fail_on = severity_named(choice_of(*level, "fail_on", choices));
  }
  if (const toml::node* level = table.get("stability")) {
    const std::string chosen = choice_of(*level, "stability", {"stable", "experimental", "internal"});
    for (const Stability stability : {Stability::kExperimental, Stability::kInternal}) {
      if (chosen == name_of(stability)) gate.stability = stability;
    }
  }
  if (const toml::node* label = table.get("label")) gate.label = text_of(*label, "label");
  if (const toml::node* baseline = table.get("baseline")) {
    if (choice_of(*baseline, "baseline", {"release", "base"}) == "release")
      gate.baseline = Baseline::kRelease;
  }
  if (const toml::node* source = table.get("accept_from"))
    gate.accepts_from_change = choice_of(*source, "accept_from", {"target", "change"}) == "change";
  if (const toml::node* node = table.get("deprecated_for")) {
    const auto releases = node->value_exact<std::int64_t>();
    if (!releases || *releases < 1 || *releases > kMostReleases) {
      fail(node->source(), fmt::format("'deprecated_for' takes a number of feature releases, from 1 to {}; "
                                       "write deprecated_for = 2",
                                       kMostReleases));
    }
    gate.deprecated_for = static_cast<unsigned>(*releases);
  }
}

void read_severities(const toml::node& node, const Names& kinds, Policy& policy) {
  read_severities_under(node, "", kinds, policy);
}

void read_accepted(const toml::table& table, const Names& kinds, Policy& policy) {
  const toml::node* fingerprint = table.get("fingerprint");
  const toml::node* symbol = table.get("symbol");
  const toml::node* kind = table.get("kind");
  const toml::node* reason = table.get("reason");
  if ((fingerprint == nullptr) == (symbol == nullptr)) {
    fail(table.source(), "[[accept]] needs either a 'fingerprint' or a 'symbol'");
  }
  if (reason == nullptr || text_of(*reason, "reason").find_first_not_of(" \t\n") == std::string::npos) {
    fail(table.source(), "[[accept]] needs a 'reason'");
  }
  Entry entry{.reason = text_of(*reason, "reason"), .start = position_of(table.source().begin)};
  toml::source_position end{};
  for (const auto& [key, value] : table) end = std::max(end, value.source().end);
  entry.end_of_values = position_of(end);
  if (fingerprint != nullptr) {
    if (kind != nullptr) fail(kind->source(), "'kind' goes with 'symbol'; a fingerprint already has one");
    entry.fingerprint = fingerprint_in(*fingerprint);
  } else {
    entry.symbol = pattern_of(*symbol, "symbol");
  }
  if (kind != nullptr) {
    entry.kind = text_of(*kind, "kind");
    expect_kind(kinds, entry.kind, kind->source());
  }
  if (const toml::node* after = table.get("after")) entry.after = text_of(*after, "after");
  read_bounds(table, entry);
  (fingerprint != nullptr ? policy.accepted_fingerprints : policy.accepted_symbols)
      .push_back(std::move(entry));
}

}  // namespace gitapi::policy
