#include "gitapi/python/api/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "gitapi/model/limits.h"
#include "gitapi/model/names.h"

namespace gitapi::python {
namespace {

bool skip(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

std::string_view take_run(std::string_view& text, std::string_view characters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(run.size());
  return run;
}

// As repr() prints a string, with its quotes.
bool skip_string(std::string_view& text) {
  if (!text.starts_with('\'') && !text.starts_with('"')) return false;
  for (std::size_t at = 1; at < text.size() && static_cast<unsigned char>(text[at]) >= ' '; ++at) {
    if (text[at] == text[0]) {
      text.remove_prefix(at + 1);
      return true;
    }
    if (text[at] == '\\') ++at;
  }
  return false;
}

bool is_constant(std::string_view word) {
  return word == "None" || word == "True" || word == "False" || word == "set()" || exact_number(word);
}

bool skip_literal(std::string_view& text, int depth) {
  const auto bracket = text.empty() ? std::string_view::npos : std::string_view("([{").find(text[0]);
  if (bracket == std::string_view::npos) {
    if (text.starts_with("b'") || text.starts_with("u'")) text.remove_prefix(1);
    if (skip_string(text)) return true;
    const std::string_view word = text.substr(0, text.find_first_of(",:)]}"));
    text.remove_prefix(word.size());
    return is_constant(word);
  }
  const std::string_view closer = std::string_view(")]}").substr(bracket, 1);
  text.remove_prefix(1);
  for (std::optional<bool> are_pairs; !skip(text, closer);) {
    if (depth == kMaxNesting || !skip_literal(text, depth + 1)) return false;
    const bool is_pair = closer == "}" && skip(text, ": ");
    if (is_pair != are_pairs.value_or(is_pair) || (is_pair && !skip_literal(text, depth + 1))) return false;
    are_pairs = is_pair;
    if (!skip(text, ", ") && !skip(text, ",") && !text.starts_with(closer)) return false;
  }
  return true;
}

}  // namespace

// 64-bit FNV-1a.
std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

std::string as_string(std::string_view text) {
  const bool has_apostrophe = text.find('\'') != std::string_view::npos;
  const char quote = has_apostrophe && text.find('"') == std::string_view::npos ? '"' : '\'';
  std::string source(1, quote);
  for (const char c : text) {
    if (c == '\n' || c == '\t') {
      source += c == '\n' ? "\\n" : "\\t";
    } else if (static_cast<unsigned char>(c) < ' ') {
      source += fmt::format("\\x{:02x}", static_cast<int>(c));
    } else {
      if (c == quote || c == '\\') source += '\\';
      source += c;
    }
  }
  return source + quote;
}

std::vector<std::string_view> items_of_literal(std::string_view text, char separator) {
  constexpr std::string_view kOpening = "([{";
  if (text.size() < 3 || kOpening.find(text[0]) == std::string_view::npos) return {};
  std::vector<std::string_view> items;
  std::string_view item = text.substr(1, text.size() - 2);
  int depth = 0;
  for (std::string_view rest = item; !rest.empty();) {
    if (skip_string(rest)) continue;
    const char c = rest[0];
    rest.remove_prefix(1);
    if (kOpening.find(c) != std::string_view::npos) ++depth;
    if (c == ')' || c == ']' || c == '}') --depth;
    if (c != separator || depth != 0) continue;
    items.push_back(trimmed(item.substr(0, item.size() - rest.size() - 1)));
    item = rest;
  }
  if (!item.empty()) items.push_back(trimmed(item));
  return items;
}

std::optional<std::string> exact_number(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  const bool negative = skip(text, "-");
  const std::string_view whole = take_run(text, kDigits);
  const bool has_point = skip(text, ".");
  const std::string_view fraction = take_run(text, kDigits);
  // "007" and "1.10" can only be strings.
  if (whole.empty() || (whole.size() > 1 && whole[0] == '0')) return std::nullopt;
  if (has_point && (fraction.empty() || (fraction.size() > 1 && fraction.back() == '0'))) return std::nullopt;
  int exponent = 0;
  if (skip(text, "e")) {
    const bool below_one = skip(text, "-");
    if (!below_one) skip(text, "+");
    const std::string_view power = take_run(text, kDigits);
    if (std::from_chars(power.data(), power.data() + power.size(), exponent).ec != std::errc())
      return std::nullopt;
    if (below_one) exponent = -exponent;
  }
  if (!text.empty()) return std::nullopt;
  const std::string digits = std::string(whole).append(fraction);
  const auto first = digits.find_first_not_of('0');
  if (first == std::string::npos) return "0";
  return fmt::format("{}.{}e{}", negative ? "-" : "",
                     digits.substr(first, digits.find_last_not_of('0') + 1 - first),
                     exponent + std::ssize(whole) - static_cast<std::ptrdiff_t>(first));
}

std::optional<EnumMember> enum_member(std::string_view text) {
  if (text.starts_with('<') && text.ends_with('>')) text = text.substr(1, text.find(": ") - 1);
  const EnumMember member{parent_of(text), last_part(text)};
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_name = [&](std::string_view name) {
    return !name.empty() && (is_capital(name[0]) || name[0] == '_') &&
           std::ranges::all_of(name, is_word_character);
  };
  const bool fits = is_name(member.type) && std::ranges::any_of(member.type, is_small) &&
                    is_name(member.name) && std::ranges::none_of(member.name, is_small);
  return fits ? std::optional(member) : std::nullopt;
}

std::string printed_value_as_source(std::string_view text) {
  if (text == "inf" || text == "-inf" || text == "nan") return fmt::format("float('{}')", text);
  if (const std::optional<EnumMember> member = enum_member(text))
    return fmt::format("{}.{}", member->type, member->name);
  std::string_view rest = text;
  return skip_literal(rest, 0) && rest.empty() ? std::string(text) : as_string(text);
}

std::string recorded_value_as_source(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (skip_string(rest)) continue;
    if (rest[0] == '<' || rest[0] == '\'' || rest[0] == '"') return as_string(text);
    rest.remove_prefix(1);
  }
  return text.empty() ? as_string(text) : std::string(text);
}

}  // namespace gitapi::python
