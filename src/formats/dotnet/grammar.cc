#include "formats/dotnet/grammar.h"

#include <algorithm>
#include <array>

#include "formats/dotnet/type_names.h"
#include "formats/typed/declaration.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

// Those without a trait change nothing for users.
constexpr std::array<std::pair<std::string_view, unsigned>, 27> kModifiers = {{
    {"static", kStatic},
    {"override", kOverride},
    {"virtual", kVirtual},
    {"abstract", kAbstract},
    {"const", kStatic},
    {"readonly", kFinal},
    {"sealed", kFinal},
    {"required", kRequired},
    {"volatile", kVolatile},
    {"extern", 0},
    {"new", 0},
    {"async", 0},
    {"unsafe", 0},
    {"partial", 0},
    {"event", 0},
    {"Shared", kStatic},
    {"Overrides", kOverride},
    {"Overridable", kVirtual},
    {"MustOverride", kAbstract},
    {"NotOverridable", kFinal},
    {"ReadOnly", kFinal},
    {"Const", kStatic},
    {"Overloads", 0},
    {"Shadows", 0},
    {"WriteOnly", 0},
    {"Default", 0},
    {"WithEvents", 0},
}};

// Nothing where it is not closed, and an empty text where none opens.
std::optional<std::string_view> take_list(std::string_view& text, bool opens) {
  const std::size_t end = opens ? end_of_item(text, 0) : 0;
  if (end == kNowhere) return std::nullopt;
  const std::string_view list = text.substr(0, end);
  text.remove_prefix(end);
  return list;
}

std::size_t length_of_name(std::string_view text) {
  const auto end = std::find_if_not(text.begin() + (text.starts_with('~') ? 1 : 0), text.end(),
                                    [](char c) { return is_identifier_character(c); });
  const auto length = static_cast<std::size_t>(end - text.begin());
  if (length == 0 && text.starts_with("<Clone>$")) return 8;
  if (end == text.end() || *end != ' ') return length;
  // An operator's `<` is no bracket, and a conversion's name holds a type, which may be a tuple.
  if (text.starts_with("operator ") || text.starts_with("Operator "))
    return std::min(text.find('('), text.size());
  if (!text.starts_with("implicit operator ") && !text.starts_with("explicit operator ")) return length;
  const std::size_t last = find_outside(text, '(', true);
  return last == kNowhere ? 0 : last;
}

void take_prefixes(std::string_view& line, Entry& entry) {
  while (!line.empty()) {
    const std::size_t end = line[0] == '[' ? line.find(']') : line[0] == '~' ? 0 : kNowhere;
    if (end == kNowhere) break;
    (line[0] == '~' ? entry.is_oblivious : entry.is_experimental) = true;
    line = trimmed(line.substr(end + 1));
  }
  while (true) {
    const std::string_view word(line.begin(), std::ranges::find_if_not(line, is_identifier_character));
    if (word.size() == line.size() || (line[word.size()] != ' ' && line[word.size()] != '\t')) return;
    const auto* const known =
        std::ranges::find(kModifiers, word, &std::pair<std::string_view, unsigned>::first);
    if (known == kModifiers.end() && word != "ref") return;
    entry.traits |= known != kModifiers.end() ? known->second : kByReference;
    entry.is_const |= word == "const" || word == "Const";
    line = trimmed(line.substr(word.size()));
  }
}

bool is_accessor(const Segment& segment) {
  return (segment.name == "get" || segment.name == "set" || segment.name == "init") &&
         segment.params.empty() && segment.type_parameters.empty();
}

bool is_type_text(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '"' || text[at] == '=') return false;
    at = is_identifier_character(text[at]) ? at + 1 : end_of_item(text, at);
    if (at == kNowhere) return false;
  }
  return !text.empty() && !text.ends_with('.');
}

}  // namespace

std::string_view without_removed_mark(std::string_view line) {
  constexpr std::string_view kMark = "*REMOVED*";
  return line.starts_with(kMark) ? trimmed(line.substr(kMark.size())) : line;
}

std::optional<Segment> take_segment(std::string_view& text) {
  Segment segment{text.substr(0, length_of_name(text))};
  if (segment.name.empty()) return std::nullopt;
  text.remove_prefix(segment.name.size());
  const auto type_parameters = take_list(text, text.starts_with('<') || text.starts_with("(Of "));
  const auto params =
      take_list(text, text.starts_with('(') || (text.starts_with('[') && segment.name == "this"));
  if (!type_parameters || !params) return std::nullopt;
  segment.type_parameters = *type_parameters;
  segment.params = *params;
  if (text.starts_with('.') && text.size() > 1) text.remove_prefix(1);
  return segment;
}

std::optional<Entry> parse_entry(std::string_view line) {
  Entry entry;
  take_prefixes(line, entry);
  // A forwarded type still binds here, so where it lives is no part of the API.
  if (line.ends_with(')')) {
    const std::size_t forwarded = line.rfind(" (forwarded, contained in ");
    if (forwarded != kNowhere) line = line.substr(0, forwarded);
  }
  // A constant may hold an arrow, and a type cannot.
  if (const std::size_t arrow = line.rfind("->"); arrow != kNowhere) {
    entry.result = trimmed(line.substr(arrow + 2));
    if (!is_type_text(entry.result)) return std::nullopt;
    line = trimmed(line.substr(0, arrow));
  }

  std::array<Segment, 2> last;  // the latest comes first
  std::string_view rest = line;
  do {
    const std::optional<Segment> segment = take_segment(rest);
    if (!segment) return std::nullopt;
    last = {*segment, last[0]};
  } while (!rest.empty() && line[line.size() - rest.size() - 1] == '.');
  if (rest = trimmed(rest); !rest.empty()) {
    entry.value = trimmed(rest.substr(1));
    if (rest[0] != '=' || entry.value.empty()) return std::nullopt;
  }

  if (entry.result.empty()) {
    const bool is_cut_short = !entry.value.empty() || is_accessor(last[0]) || entry.traits != 0 ||
                              (!last[0].params.empty() && last[0].name != "extension") ||
                              last[0].name.find(' ') != kNowhere;
    entry.owner = line;
    return is_cut_short ? std::nullopt : std::optional(entry);
  }
  const bool has_accessor = is_accessor(last[0]) && entry.value.empty() && last[1].name.data() != line.data();
  if (has_accessor) entry.accessor = last[0].name;
  entry.member = last[has_accessor ? 1 : 0];
  if (entry.member.name.empty() || entry.member.name.data() == line.data()) return std::nullopt;
  entry.owner = line.substr(0, static_cast<std::size_t>(entry.member.name.data() - line.data()) - 1);
  return entry;
}

std::string key_of_owner(std::string_view owner) {
  if (owner.find('<') == kNowhere && owner.find('(') == kNowhere) return std::string(owner);
  std::string key;
  TypeScope scope;
  while (const std::optional<Segment> segment = take_segment(owner)) {
    (key += key.empty() ? "" : ".") += segment->name;
    const std::vector<std::string_view> type_parameters = items_of(segment->type_parameters);
    if (!type_parameters.empty()) key += "`" + std::to_string(type_parameters.size());
    scope.insert(scope.end(), type_parameters.begin(), type_parameters.end());
    key += key_of_type(segment->params, scope);
  }
  return key;
}

std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items = items_in(list);
  if (!items.empty() && items[0].starts_with("Of ")) items[0] = trimmed(items[0].substr(3));
  return items;
}

}  // namespace gitapi::formats::dotnet
