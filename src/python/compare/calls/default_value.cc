#include "python/compare/calls/default_value.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/names.h"
#include "gitapi/python/api/literals.h"
#include "gitapi/python/api/operators.h"
#include "gitapi/python/api/stability.h"
#include "gitapi/python/api/type_names.h"

namespace gitapi::python::compare {
namespace {

struct ValueWord {
  enum class Role { kText, kQuoted, kClass, kFunction };
  std::string_view text;
  Role role = Role::kText;
};

ValueWord::Role role_between(std::string_view earlier, std::string_view later, char open_quote) {
  using enum ValueWord::Role;
  if (earlier.ends_with("<class '") || earlier.ends_with("<type '")) return kClass;
  if (open_quote != 0) return kQuoted;
  if (earlier.ends_with('<') && (later.starts_with(" object") || later.starts_with(" instance")))
    return kClass;
  return earlier.ends_with("<function ") ? kFunction : kText;
}

// Dotted names, numbers, and each other character.
std::vector<ValueWord> words_of_value(std::string_view value) {
  const auto in_name = [](char c) { return is_word_character(c) || c == '.'; };
  std::vector<ValueWord> words;
  char open_quote = 0;
  for (std::size_t at = 0; at < value.size();) {
    const std::string_view rest = value.substr(at);
    const auto name_size = static_cast<std::size_t>(std::ranges::find_if_not(rest, in_name) - rest.begin());
    const std::size_t size = std::max<std::size_t>(name_size, rest[0] == '\\' ? 2 : 1);
    std::string_view text = rest.substr(0, size);
    const std::string_view later = rest.substr(text.size());
    if (text == "type" && value.substr(0, at).ends_with('<')) text = "class";
    words.push_back({text, role_between(value.substr(0, at), later, open_quote)});
    if (text == "'" || text == "\"")
      open_quote = open_quote == 0 ? text[0] : open_quote == text[0] ? '\0' : open_quote;
    at += size;
  }
  return words;
}

bool same_number(std::string_view a, std::string_view b) {
  const std::optional<std::string> number = exact_number(a);
  return number && number == exact_number(b);
}

template <typename SameClass>
bool same_compound(std::string_view before, std::string_view after, const SameClass& same_class) {
  if (before.find_first_of("<([{") == std::string_view::npos) return false;
  const auto same_word = [&](const ValueWord& a, const ValueWord& b) {
    using enum ValueWord::Role;
    if (a.text == b.text) return true;
    if (a.role != b.role || a.role == kQuoted) return false;
    if (a.role == kClass) return same_class(a.text, b.text);
    // Python 3 puts the class before the name of a function.
    return a.role == kFunction ? last_part(a.text) == last_part(b.text) : same_number(a.text, b.text);
  };
  return std::ranges::equal(words_of_value(before), words_of_value(after), same_word);
}

// "V2" where `name` is `stem` with that ending.
std::string_view version_after(std::string_view stem, std::string_view name) {
  if (!name.starts_with(stem)) return {};
  const std::string_view ending = name.substr(stem.size());
  return ending.starts_with('V') && exact_number(ending.substr(1)) ? ending : std::string_view();
}

// A class is given the ending V1 when its successor takes its name. An enum and its V2 have the same members.
bool is_private_respelling(std::string_view a, std::string_view b, bool of_enum, PublicClasses& classes) {
  if (a == b || classes.has_successor_called(a, b)) return true;
  const std::string_view version = a.size() < b.size() ? version_after(a, b) : version_after(b, a);
  if (of_enum ? version.empty() : version != "V1") return false;
  return !classes.exports_short_name(Side::kAfter, a) || !classes.exports_short_name(Side::kAfter, b);
}

// None is how Python spells "nothing".
bool says_nothing_either_way(std::string_view before, std::string_view after) {
  constexpr auto kEmpty = std::to_array<std::string_view>({"False", "", "''", "[]", "()", "{}", "set()"});
  const std::string_view other = before == "None" ? after : before;
  // Only a call without arguments is spelt as an object.
  return (before == "None" || after == "None") &&
         (std::ranges::count(kEmpty, other) > 0 || other.ends_with("dict object>") ||
          other.ends_with("dict()>"));
}

// Equal for GlorotUniform and glorot_uniform.
std::string letters_of_name(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase(letters, '_');
  return letters;
}

// What an enum member, a function, a class, an instance or a dtype is called. Empty for other values.
std::string_view name_of_object(std::string_view value) {
  if (const std::optional<EnumMember> member = enum_member(value)) return member->name;
  if (!value.starts_with('<')) return {};
  for (const ValueWord& word : words_of_value(value)) {
    if (word.role != ValueWord::Role::kText && is_word_character(word.text[0])) return last_part(word.text);
  }
  return {};
}

bool is_name_of(std::string_view text, std::string_view value) {
  const std::string_view name = name_of_object(value);
  return !name.empty() && text != "None" && letters_of_name(name) == letters_of_name(text);
}

bool is_list_of(std::string_view list, std::string_view tuple) {
  if (!list.starts_with('[') || !list.ends_with(']') || !tuple.starts_with('(') || !tuple.ends_with(')'))
    return false;
  return list.substr(1, list.size() - 2) == tuple.substr(1, tuple.size() - (tuple.ends_with(",)") ? 3 : 2));
}

// "Table" for <Table object> and <util.Table()>, which differ only by what is known of the name that is
// called.
std::string_view called_without_arguments(std::string_view value) {
  for (const std::string_view ending : {" object>", "()>"}) {
    if (value.starts_with('<') && value.ends_with(ending))
      return last_part(value.substr(1, value.size() - 1 - ending.size()));
  }
  return {};
}

bool is_truth_of(std::string_view truth, std::string_view number) {
  return (truth == "True" && number == "1") || (truth == "False" && number == "0");
}

}  // namespace

bool same_default(std::string_view before, std::string_view after, PublicClasses& classes) {
  if (before == after || same_number(before, after)) return true;
  const std::optional<EnumMember> old_member = enum_member(before);
  const std::optional<EnumMember> new_member = enum_member(after);
  if (old_member && new_member) {
    return old_member->name == new_member->name &&
           is_private_respelling(old_member->type, new_member->type, true, classes);
  }
  return same_compound(before, after, [&](std::string_view a, std::string_view b) {
    return classes.successors(a).contains(b) ||
           (in_same_library(a, b) && is_private_respelling(last_part(a), last_part(b), false, classes));
  });
}

bool same_source_default(std::string_view before, std::string_view after, bool by_one_reader) {
  const auto is_computed = [](std::string_view text) { return recorded_value_as_source(text) != text; };
  if (!by_one_reader && (is_computed(before) || is_computed(after))) return true;
  // The defaults of another library's function are not recorded.
  if (before == after || before == "..." || after == "..." || same_number(before, after)) return true;
  return same_compound(before, after, [](std::string_view, std::string_view) { return false; });
}

bool is_sentinel(std::string_view value) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"missing", "unset", "notset", "notgiven", "noarg", "novalue", "omit", "nothing", "undefined"});
  const auto says_so = [&](std::string_view word) {
    std::string name = letters_of_name(word);
    if (name.ends_with("type")) name.resize(name.size() - std::string_view("type").size());
    return name.ends_with("sentinel") || std::ranges::count(kWords, name) > 0;
  };
  if (value == "<object object>") return true;
  if (value.starts_with("<function") || value.starts_with('\'') || value.starts_with('"')) return false;
  // `<MISSING>`, `<class Missing>` and `MissingType.token`
  const std::string_view name =
      value.starts_with('<') ? last_part(value.substr(1, value.size() - 2), ' ') : parent_of(value);
  return says_so(name_of_object(value)) || (std::ranges::all_of(name, is_word_character) && says_so(name));
}

std::string_view why_default_is_alike(std::string_view symbol, std::string_view before,
                                      std::string_view after) {
  const auto either_way = [&](const auto& holds) { return holds(before, after) || holds(after, before); };
  if (says_nothing_either_way(before, after))
    return "both are false, so calls differ only if it tests for None itself";
  if (is_sentinel(before) && is_sentinel(after)) return "both only say that no value was given";
  const std::string_view called = called_without_arguments(before);
  if (!called.empty() && called.find('(') == std::string_view::npos &&
      called == called_without_arguments(after) && (before.ends_with("()>") || after.ends_with("()>")))
    return "both call the same name";
  if (either_way(is_truth_of)) return "the two are equal in Python";
  if (either_way(is_list_of)) return "the items are the same";
  const auto is_member_for = [](std::string_view name, std::string_view member) {
    return enum_member(member) && name == "<" + std::string(name_of_object(member)) + ">";
  };
  if (either_way(is_name_of) || either_way(is_member_for)) return "one is the name of the other";
  if (before != "None") return {};
  if (is_raw_op(symbol)) return "None stood for the op's own default";
  const std::string_view own = last_part(is_constructor_name(last_part(symbol)) ? parent_of(symbol) : symbol);
  return letters_of_name(own) == letters_of_name(after) ? "None stood for its own name" : "";
}

}  // namespace gitapi::python::compare
