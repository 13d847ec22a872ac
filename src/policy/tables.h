#pragma once

#include "gitapi/policy/policy.h"
#include "policy/values.h"

// One reader for each table of the policy file. parse.cc lists the keys, and has checked them.
namespace gitapi::policy {

// gate_tables.cc: what fails.
void read_gate(const toml::table& table, Policy& policy);
void read_severities(const toml::node& node, const Names& kinds, Policy& policy);
void read_accepted(const toml::table& table, const Names& kinds, Policy& policy);

// project_tables.cc: where the API is, and what its parts are called.
void read_symbols(const toml::table& table, Policy& policy);
void read_folders(const toml::table& table, Policy& policy);
void read_names(const toml::table& table, Policy& policy);
void read_releases(const toml::table& table, Policy& policy);
void read_python(const toml::table& table, Policy& policy);
void read_record(const toml::table& table, Policy& policy);  // after read_python

}  // namespace gitapi::policy
