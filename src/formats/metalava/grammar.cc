#include "formats/metalava/grammar.h"

#include <algorithm>
#include <array>
#include <span>

#include "formats/typed/declaration.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/names.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::metalava {
namespace {

using namespace typed;
using Words = std::span<const std::string_view>;

constexpr unsigned kDefault = 1U << 31;  // only while reading

constexpr auto kModifiers =
    std::to_array<std::pair<std::string_view, unsigned>>({{"public", 0},
                                                          {"protected", kProtected},
                                                          {"static", kStatic},
                                                          {"final", kFinal},
                                                          {"abstract", kAbstract},
                                                          {"default", kDefault},
                                                          {"suspend", kSuspend},
                                                          {"sealed", kSealed | kAbstract},
                                                          {"deprecated", kDeprecated},
                                                          {"internal", 0},
                                                          {"private", 0},
                                                          {"non-sealed", 0},
                                                          {"exhaustive", 0},
                                                          {"nonexhaustive", 0},
                                                          {"value", 0},
                                                          {"data", 0},
                                                          {"synchronized", 0},
                                                          {"volatile", 0},
                                                          {"transient", 0},
                                                          {"native", 0},
                                                          {"strictfp", 0},
                                                          {"const", 0},
                                                          {"vararg", 0}});
constexpr auto kKeywords = std::to_array<std::string_view>({"operator", "infix", "fun", "inline"});

constexpr auto kMemberForms =
    std::to_array<std::pair<std::string_view, Form>>({{"method", Form::kMethod},
                                                      {"property", Form::kProperty},
                                                      {"field", Form::kField},
                                                      {"ctor", Form::kConstructor},
                                                      {"enum_constant", Form::kEnumConstant},
                                                      {"record_component", Form::kProperty}});
constexpr auto kNouns =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"class", "class"},
                                                                  {"interface", "interface"},
                                                                  {"enum", "enum class"},
                                                                  {"@interface", "annotation class"},
                                                                  {"record", "class"}});

// The text up to a parameter list, a value or the end, without its annotations. `rest` keeps what follows.
// Only the annotations outside type arguments are named.
std::optional<std::string> take_plain(std::string_view& rest, std::vector<std::string_view>& annotations) {
  std::string plain;
  int depth = 0;
  while (!rest.empty() && std::string_view("(=;{").find(rest[0]) == kNowhere) {
    if (rest[0] != '@' || rest.starts_with("@interface ")) {
      depth += static_cast<int>(rest[0] == '<') - static_cast<int>(rest[0] == '>');
      plain += rest[0] == '\t' ? ' ' : rest[0];
      rest.remove_prefix(1);
      continue;
    }
    std::size_t end = std::min(rest.find_first_of(" (", 1), rest.size());
    if (depth == 0) annotations.push_back(rest.substr(1, end - 1));
    if (end < rest.size() && rest[end] == '(') end = end_of_item(rest, end);
    if (end == kNowhere) return std::nullopt;
    rest = trimmed(rest.substr(end));
    if (rest.starts_with('[') && plain.ends_with(' ')) plain.pop_back();
  }
  return depth == 0 ? std::optional(plain) : std::nullopt;
}

// The last word is a name, whatever it is.
Words take_modifiers(Words words, Entry& entry) {
  for (; words.size() > 1; words = words.subspan(1)) {
    const auto* const modifier =
        std::ranges::find(kModifiers, words[0], &std::pair<std::string_view, unsigned>::first);
    const auto* const keyword = std::ranges::find(kKeywords, words[0]);
    if (modifier == kModifiers.end() && keyword == kKeywords.end()) break;
    if (modifier != kModifiers.end()) entry.traits |= modifier->second;
    if (keyword != kKeywords.end()) entry.keywords.push_back(*keyword);
  }
  if (entry.has("Deprecated")) entry.traits |= kDeprecated;
  return words;
}

std::vector<std::string> names_in(Words words) {
  std::vector<std::string> names;
  for (const std::string_view word : words) {
    for (const std::string_view name : split_outside(word, ',')) {
      if (!name.empty() && name != "extends" && name != "implements") names.emplace_back(name);
    }
  }
  return names;
}

// `TYPE NAME`, or `NAME: TYPE`.
bool read_typed_name(Words words, Annotated& into) {
  if (words.empty() || words.size() > 2) return false;
  const bool is_name_first = words.size() == 2 && words[0].ends_with(':');
  into.type = is_name_first ? words[1] : words[0];
  if (words.size() == 2) into.name = is_name_first ? words[0].substr(0, words[0].size() - 1) : words[1];
  if (into.name == "_") into.name.clear();
  return !into.type.empty();
}

bool read_parameters(std::string_view list, Entry& entry) {
  for (std::string_view item : items_in(list)) {
    Parameter& param = entry.params.emplace_back();
    const std::optional<std::string> plain = take_plain(item, param.annotations);
    if (!plain) return false;
    std::vector<std::string_view> words = split_outside(*plain, ' ');
    param.is_optional = item.starts_with('=') || (words.size() > 1 && words[0] == "optional");
    while (words.size() > 1 && (words[0] == "optional" || words[0] == "final" || words[0] == "context" ||
                                words[0] == "receiver" || words[0] == "vararg")) {
      words.erase(words.begin());
    }
    if (!read_typed_name(words, param)) return false;
  }
  return true;
}

bool read_callable(Words words, std::string_view rest, Entry& entry) {
  const std::size_t end = rest.starts_with('(') ? end_of_item(rest, 0) : kNowhere;
  if (end == kNowhere || words.empty() || words.size() > 2 || !read_parameters(rest.substr(0, end), entry))
    return false;
  entry.name = words.back();
  if (words.size() == 2) entry.type = words[0];
  rest.remove_prefix(end);
  if (const std::size_t value = rest.find(" default "); value != kNowhere) {
    entry.traits |= kDefault;
    rest = rest.substr(0, value);
  }
  const std::optional<std::string> tail = take_plain(rest, entry.annotations);
  if (!tail) return false;
  const std::vector<std::string_view> after = split_outside(*tail, ' ');
  if (after.size() > 1 && after[0] == ":") entry.type = after[1];
  if (const auto throws = std::ranges::find(after, "throws"); throws != after.end())
    entry.thrown = names_in({throws + 1, after.end()});
  return entry.form == Form::kConstructor || !entry.type.empty();
}

bool read_type(Words words, Entry& entry) {
  const auto* const noun =
      words.size() < 2
          ? kNouns.end()
          : std::ranges::find(kNouns, words[0], &std::pair<std::string_view, std::string_view>::first);
  if (noun == kNouns.end()) return false;
  entry.noun = noun->second;
  if (words[0].ends_with("interface"))
    entry.traits |= kInterface | kAbstract | (words[0][0] == '@' ? kAnnotation : 0U);
  const std::size_t generics = std::min(words[1].find('<'), words[1].size());
  entry.name = words[1].substr(0, generics);
  entry.type_parameters = words[1].substr(generics);
  entry.supertypes = names_in({words.begin() + 2, std::find(words.begin() + 2, words.end(), "permits")});
  return !entry.name.empty();
}

// An alias is told as a type that extends what it stands for.
bool read_alias(Words words, std::string_view rest, Entry& entry) {
  if (words.empty() || !rest.starts_with('=')) return false;
  entry.noun = "typealias";
  entry.traits |= kFinal;
  entry.name = words[0].substr(0, words[0].find('<'));
  rest = trimmed(rest.substr(1));
  entry.supertypes = {take_plain(rest, entry.annotations).value_or("")};
  return !entry.name.empty() && !entry.supertypes[0].empty();
}

}  // namespace

bool Annotated::has(std::string_view annotation) const {
  return std::ranges::any_of(annotations,
                             [&](std::string_view each) { return last_part(each) == annotation; });
}

std::optional<Entry> parse_entry(std::string_view line) {
  Entry entry;
  const bool opens = line.ends_with('{');
  const std::size_t end = opens ? line.size() - 1 : find_outside(line, ';');
  if (end == kNowhere) return std::nullopt;
  std::string_view rest = line.substr(0, end);
  const std::optional<std::string> head = take_plain(rest, entry.annotations);
  const std::vector<std::string_view> all =
      head ? split_outside(*head, ' ') : std::vector<std::string_view>();
  if (all.size() < 2) return std::nullopt;
  Words words = take_modifiers(Words(all).subspan(opens ? 0 : 1), entry);
  bool is_read = false;
  if (opens) {
    is_read = rest.empty() && read_type(words, entry);
  } else if (all[0] == "typealias") {
    is_read = read_alias(words, rest, entry);
  } else if (const auto* const form =
                 std::ranges::find(kMemberForms, all[0], &std::pair<std::string_view, Form>::first);
             form != kMemberForms.end()) {
    entry.form = form->second;
    if (words[0].starts_with('#')) words = words.subspan(1);
    if (!words.empty() && words[0].starts_with('<')) {
      entry.type_parameters = words[0];
      words = words.subspan(1);
    }
    const bool is_callable = entry.form == Form::kMethod || entry.form == Form::kConstructor;
    is_read = (is_callable ? read_callable(words, rest, entry) : read_typed_name(words, entry)) &&
              !entry.name.empty();
    if (rest.starts_with('=')) entry.value = trimmed(rest.substr(1));
  }
  // Outside this file, `default` is told as having a body.
  if ((entry.traits & kDefault) != 0) entry.traits = (entry.traits & ~(kDefault | kAbstract)) | kHasBody;
  return is_read ? std::optional(std::move(entry)) : std::nullopt;
}

std::optional<std::string> parse_package(std::string_view line) {
  if (!line.starts_with("package ") || !line.ends_with('{')) return std::nullopt;
  line.remove_prefix(8);
  std::vector<std::string_view> annotations;
  const std::optional<std::string> name = take_plain(line, annotations);
  return name ? std::optional<std::string>(trimmed(*name)) : std::nullopt;
}

}  // namespace gitapi::formats::metalava
