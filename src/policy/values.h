#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/toml.h"
#include "gitapi/policy/policy.h"

// Typed values out of a TOML document. A wrong one throws Error, as "NAME:LINE: what is wrong".
namespace gitapi::policy {

using Names = std::vector<std::string>;

Position position_of(const toml::source_position& where);

[[noreturn]] void fail(const toml::source_region& where, std::string_view message);

// `listing` says where to find the choices when they are too many to print.
void expect_among(const Names& known, std::string_view typed, const toml::source_region& where,
                  std::string_view what, std::string_view listing = "");

const std::string& text_of(const toml::node& node, std::string_view key);
std::string choice_of(const toml::node& node, std::string_view key, const Names& choices);
std::string pattern_of(const toml::node& node, std::string_view key);
// From the top of the repository, without "./" or a final slash; the top itself gives "".
std::string folder_of(const toml::node& node, std::string_view key);

// These two give an empty list where the key is absent.
const toml::array& list_at(const toml::table& table, std::string_view key);
Names patterns_at(const toml::table& table, std::string_view key);

}  // namespace gitapi::policy
