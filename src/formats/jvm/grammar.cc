#include "formats/jvm/grammar.h"

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"

namespace gitapi::formats::jvm {
namespace {

constexpr std::array<std::pair<std::string_view, unsigned>, 8> kModifiers = {
    {{"public", 0},
     {"final", typed::kFinal},
     {"static", typed::kStatic},
     {"abstract", typed::kAbstract},
     {"synthetic", typed::kHidden},
     {"interface", typed::kInterface},
     {"protected", typed::kProtected},
     {"annotation", typed::kAnnotation}}};

bool is_blank(char c) { return c == ' ' || c == '\t'; }

std::string_view take_word(std::string_view& text) {
  const auto end = std::ranges::find_if(text, is_blank);
  const std::string_view word(text.begin(), end);
  text = {std::find_if_not(end, text.end(), is_blank), text.end()};
  return word;
}

// Returns the word after them, or nothing where they do not start with an access level.
std::string_view take_modifiers(std::string_view& text, unsigned& traits) {
  if (!text.starts_with("public") && !text.starts_with("protected")) return {};
  while (true) {
    const std::string_view word = take_word(text);
    const auto* const known =
        std::ranges::find(kModifiers, word, &std::pair<std::string_view, unsigned>::first);
    if (known == kModifiers.end()) return word;
    traits |= known->second;
  }
}

// Searching forwards is several times faster than rfind, and nearly every line has only one.
std::size_t last_bracket(std::string_view line) {
  std::size_t last = std::string_view::npos;
  for (auto at = line.find('('); at != std::string_view::npos; at = line.find('(', at + 1)) last = at;
  return last;
}

// The JVM forbids only a few characters in a name.
bool is_name(std::string_view name) {
  return !name.empty() && std::ranges::none_of(name, [](char c) {
    return c == '.' || c == ';' || c == '[' || static_cast<unsigned char>(c) < ' ';
  });
}

// One in backticks may hold spaces.
bool is_class_name(std::string_view name) {
  return is_name(name) && (name.find(' ') == name.npos || name.find('/') < name.find(' ')) &&
         std::ranges::none_of(name, [](char c) { return c == ',' || c == ':' || c == '{' || c == '}'; });
}

}  // namespace

std::string_view take_descriptor(std::string_view& text) {
  const auto start = text.find_first_not_of('[');
  if (start == std::string_view::npos) return {};
  std::size_t end = start;
  if (text[start] == 'L') {
    end = text.find(';', start);
    if (end == std::string_view::npos || end == start + 1) return {};
  } else if (std::string_view("ZBCSIJFD").find(text[start]) == std::string_view::npos) {
    return {};
  }
  const std::string_view descriptor = text.substr(0, end + 1);
  text.remove_prefix(end + 1);
  return descriptor;
}

std::optional<Header> parse_header(std::string_view line) {
  Header header;
  if (!line.ends_with('{') || take_modifiers(line, header.traits) != "class" || line.empty())
    return std::nullopt;
  line.remove_suffix(1);
  const auto colon = line.find(':');
  header.name = trimmed(line.substr(0, colon));
  if (!is_class_name(header.name)) return std::nullopt;
  if (colon == std::string_view::npos) return header;
  header.supertypes = line.substr(colon + 1);
  for (std::string_view rest = header.supertypes;;) {
    const auto comma = rest.find(',');
    if (!is_class_name(trimmed(rest.substr(0, comma)))) return std::nullopt;
    if (comma == std::string_view::npos) return header;
    rest.remove_prefix(comma + 1);
  }
}

std::optional<MemberLine> parse_member(std::string_view line) {
  MemberLine member;
  const std::string_view keyword = take_modifiers(line, member.traits);
  member.is_field = keyword == "field";
  if (!member.is_field && keyword != "fun") return std::nullopt;
  // A name in backticks may hold spaces and brackets, so it ends where the descriptor starts.
  const auto start = member.is_field ? line.find_last_of(" \t") : last_bracket(line);
  if (start == std::string_view::npos) return std::nullopt;
  member.name = trimmed(line.substr(0, start));
  line.remove_prefix(start + 1);
  if (!member.is_field) {
    const std::string_view params = line;
    while (!take_descriptor(line).empty()) ++member.param_count;
    if (!line.starts_with(')')) return std::nullopt;
    member.params = params.substr(0, params.size() - line.size());
    line.remove_prefix(1);
  }
  member.result = line;
  const bool has_result =
      (!member.is_field && line == "V") || (!take_descriptor(line).empty() && line.empty());
  return has_result && is_name(member.name) ? std::optional(member) : std::nullopt;
}

}  // namespace gitapi::formats::jvm
