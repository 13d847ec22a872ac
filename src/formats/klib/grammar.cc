#include "formats/klib/grammar.h"

#include <algorithm>
#include <array>

#include "formats/typed/declaration.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::klib {
namespace {

using namespace typed;

constexpr auto kModifiers =
    std::to_array<std::pair<std::string_view, unsigned>>({{"final", kFinal},
                                                          {"open", 0},
                                                          {"abstract", kAbstract},
                                                          {"sealed", kAbstract | kSealed},
                                                          {"suspend", kSuspend},
                                                          {"inline", 0},
                                                          {"const", 0},
                                                          {"lateinit", 0}});

constexpr auto kOpenings =
    std::to_array<std::pair<std::string_view, Form>>({{"fun interface", Form::kType},
                                                      {"fun", Form::kFunction},
                                                      {"val", Form::kProperty},
                                                      {"var", Form::kProperty},
                                                      {"constructor", Form::kConstructor},
                                                      {"class", Form::kType},
                                                      {"interface", Form::kType},
                                                      {"object", Form::kType},
                                                      {"enum entry", Form::kEnumEntry},
                                                      {"enum class", Form::kType},
                                                      {"annotation class", Form::kType},
                                                      {"value class", Form::kType},
                                                      {"inner class", Form::kType}});

bool take_words(std::string_view& text, std::string_view words) {
  if (text.size() <= words.size() || text[words.size()] != ' ' || !text.starts_with(words)) return false;
  text = trimmed(text.substr(words.size()));
  return true;
}

// False where a list opens and is not closed.
bool take_list(std::string_view& text, std::string_view opening, std::string_view& list) {
  if (!text.starts_with(opening)) return true;
  const std::size_t end = end_of_item(text, text.find_first_of("(<"));
  if (end == kNowhere) return false;
  list = text.substr(0, end);
  text = trimmed(text.substr(end));
  return true;
}

bool read_signature(std::string_view signature, Entry& entry) {
  const std::size_t slash = signature.find('/');
  const std::size_t bar = signature.find('|');
  if (bar == kNowhere || slash + 1 >= bar || slash == kNowhere || !signature.ends_with(']')) return false;
  entry.package = signature.substr(0, slash);
  entry.path = signature.substr(slash + 1, bar - slash - 1);
  entry.name = last_part(entry.path);
  entry.mangled = signature.substr(bar + 1);
  return !entry.name.empty();
}

bool read_callable(std::string_view text, Entry& entry) {
  std::string_view old_context;
  if (!take_list(text, "context(", old_context) || !take_list(text, "(", entry.receivers)) return false;
  text.remove_prefix(std::min(text.find('('), text.size()));
  if (text.empty() || !take_list(text, "(", entry.params)) return false;
  if (entry.name.size() > 6 && (entry.name.starts_with("<get-") || entry.name.starts_with("<set-"))) {
    entry.form = entry.name[1] == 'g' ? Form::kGetter : Form::kSetter;
    entry.name = entry.name.substr(5, entry.name.size() - 6);
  }
  if (entry.mangled.substr(0, entry.mangled.find('(')).ends_with("#static")) entry.traits |= kStatic;
  if (entry.form == Form::kSetter && trimmed(entry.params.substr(1, entry.params.size() - 2)).empty())
    return false;
  if (text.empty()) return true;
  entry.result = trimmed(text.substr(1));
  return text[0] == ':' && !entry.result.empty();
}

}  // namespace

std::optional<Entry> parse_entry(std::string_view line) {
  Entry entry;
  const std::size_t comment = line.find(" // ");
  if (comment == kNowhere || !read_signature(trimmed(line.substr(comment + 4)), entry)) return std::nullopt;
  std::string_view text = trimmed(line.substr(0, comment));
  for (const auto& [word, traits] : kModifiers) {
    if (!take_words(text, word)) continue;
    entry.traits |= traits;
    if (word == "inline" || word == "const") entry.keyword = word;
  }
  const auto* const opening =
      std::ranges::find_if(kOpenings, [&](const auto& each) { return take_words(text, each.first); });
  if (opening == kOpenings.end() || !take_list(text, "<#", entry.type_parameters)) return std::nullopt;
  entry.form = opening->second;
  if (entry.form == Form::kFunction || entry.form == Form::kConstructor)
    return read_callable(text, entry) ? std::optional(entry) : std::nullopt;
  if (entry.form != Form::kType) return entry;
  entry.noun = opening->first;
  if (take_words(entry.noun, "fun")) entry.keyword = "fun";
  entry.opens = text.ends_with('{');
  if (const std::size_t colon = text.find(" : "); colon != kNowhere)
    entry.result = trimmed(text.substr(colon + 3, text.size() - colon - (entry.opens ? 4 : 3)));
  return entry;
}

std::vector<std::string_view> contexts_of(const Entry& entry) {
  std::string_view rest = entry.mangled;
  rest.remove_prefix(std::min(rest.find_first_of("(!@"), rest.size()));
  if (rest.starts_with('!')) return split_outside(rest.substr(1, rest.find_first_of("@(") - 1), '!');
  std::string_view list;
  if (take_list(rest, "(", list) && !list.empty() && (rest.starts_with('@') || rest.starts_with('(')))
    return split_outside(list.substr(1, list.size() - 2), ';');
  std::vector<std::string_view> contexts;
  // A signature of version 1 is only a hash.
  for (const std::string_view item :
       list.empty() ? items_in(entry.receivers) : std::vector<std::string_view>()) {
    if (item.starts_with("context("))
      std::ranges::copy(items_in(item.substr(7)), std::back_inserter(contexts));
  }
  return contexts;
}

}  // namespace gitapi::formats::klib
