#include "formats/golden/read/argspec.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace gitapi::formats::golden {
namespace {

void append_utf8(std::string& out, unsigned code) {
  const int extra =
      static_cast<int>(code >= 0x80) + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  out += static_cast<char>(extra == 0 ? code : (0xff80U >> extra) | code >> (6 * extra));
  for (int shift = 6 * (extra - 1); shift >= 0; shift -= 6)
    out += static_cast<char>(0x80 | (code >> shift & 0x3f));
}

using Table = std::map<std::string, std::string>;

// Python's literals, as far as repr() of a list of strings needs them.
class ArgspecReader {
 public:
  explicit ArgspecReader(std::string_view text) : rest_(text) {}

  bool accept(std::string_view token) {
    skip_blanks();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  bool at_end() {
    skip_blanks();
    return rest_.empty();
  }

  // A bare name; None gives "".
  std::optional<std::string> name() {
    skip_blanks();
    const auto end = std::ranges::find_if(
        rest_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c < 0x80; });
    const std::string word(rest_.begin(), end);
    rest_.remove_prefix(word.size());
    if (word.empty()) return std::nullopt;
    return word == "None" ? "" : word;
  }

  // None gives an empty list.
  std::optional<std::vector<std::string>> list(bool of_values = false) {
    std::vector<std::string> items;
    if (accept("None")) return items;
    if (!accept("[")) return std::nullopt;
    while (!accept("]")) {
      std::optional<std::string> item = string(of_values);
      if (!item) return std::nullopt;
      items.push_back(std::move(*item));
      if (!accept(",") && !rest_.starts_with(']')) return std::nullopt;
    }
    return items;
  }

  // None gives an empty table. A value that is no string stays as it is written.
  std::optional<Table> table() {
    Table items;
    if (accept("None")) return items;
    if (!accept("{")) return std::nullopt;
    while (!accept("}")) {
      const std::optional<std::string> key = string();
      if (!key || !accept(":")) return std::nullopt;
      std::optional<std::string> value = at_quote() ? string() : any_value();
      if (!value) return std::nullopt;
      items[*key] = std::move(*value);
      accept(",");
    }
    return items;
  }

  // All up to the comma or bracket that ends it.
  std::optional<std::string> any_value() {
    skip_blanks();
    const std::string_view start = rest_;
    int depth = 0;
    while (!at_end() && (depth > 0 || !is_one_of(",)]}"))) {
      if (at_quote()) {
        if (!string()) return std::nullopt;
        continue;
      }
      depth += static_cast<int>(is_one_of("([{")) - static_cast<int>(is_one_of(")]}"));
      take();
    }
    if (depth > 0 || rest_.size() == start.size()) return std::nullopt;
    return std::string(start.substr(0, start.size() - rest_.size()));
  }

 private:
  void skip_blanks() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size())); }

  bool is_one_of(std::string_view characters) {
    return !at_end() && characters.find(rest_[0]) != std::string_view::npos;
  }

  bool at_quote() { return is_one_of("'\""); }

  // A hand-written value such as 'float('-inf')' goes on until a quote that ends an item.
  bool ends_item() const {
    const auto next = rest_.find_first_not_of(" \t\n");
    return next == std::string_view::npos || rest_[next] == ',' || rest_[next] == ']';
  }

  char take() {
    const char c = rest_[0];
    rest_.remove_prefix(1);
    return c;
  }

  std::optional<std::string> string(bool may_hold_quotes = false) {
    if (!accept("u")) accept("b");
    if (!at_quote()) return std::nullopt;
    const char quote = take();
    std::string value;
    while (!rest_.empty()) {
      const char c = take();
      if (c == quote && (!may_hold_quotes || ends_item())) return value;
      if (c != '\\') {
        value += c;
      } else if (!escape(value)) {
        break;
      }
    }
    return std::nullopt;
  }

  bool escape(std::string& value) {
    constexpr std::string_view kLetters = "abfnrtv\\'\"";
    constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\'\"";
    if (rest_.empty()) return false;
    if (rest_[0] >= '0' && rest_[0] <= '7') return code_point(value, 1, 3, 8);
    const char letter = take();
    if (letter == 'x') return code_point(value, 2, 2, 16);
    if (letter == 'u') return code_point(value, 4, 4, 16);
    if (letter == 'U') return code_point(value, 8, 8, 16);
    if (const auto known = kLetters.find(letter); known != std::string_view::npos) {
      value += kMeanings[known];
    } else {
      (value += '\\') += letter;  // Python keeps an unknown escape as it is
    }
    return true;
  }

  bool code_point(std::string& value, std::size_t least, std::size_t most, int base) {
    const std::string_view digits = rest_.substr(0, most);
    unsigned code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr;
    const auto used = static_cast<std::size_t>(end - digits.data());
    if (used < least || code > 0x10ffff) return false;
    rest_.remove_prefix(used);
    append_utf8(value, code);
    return true;
  }

  std::string_view rest_;
};

struct ArgspecKeys {
  std::vector<std::string> names;
  std::vector<std::string> defaults;
  std::vector<std::string> keyword_names;
  Table keyword_defaults;
  Argspec argspec;

  bool read(const std::string& key, ArgspecReader& in) {
    const auto keep = [](auto value, auto& place) {
      if (value) place = std::move(*value);
      return value.has_value();
    };
    if (key == "args") return keep(in.list(), names);
    if (key == "varargs") return keep(in.name(), argspec.signature.varargs);
    if (key == "keywords" || key == "varkw") return keep(in.name(), argspec.signature.kwargs);
    if (key == "defaults") return keep(in.list(true), defaults);
    if (key == "kwonlyargs") return keep(in.list(), keyword_names);
    if (key == "kwonlydefaults") return keep(in.table(), keyword_defaults);
    const std::optional<std::string> value = in.any_value();
    if (value) argspec.unknown_keys += (argspec.unknown_keys.empty() ? "" : ", ") + key + "=" + *value;
    return value.has_value();
  }
};

}  // namespace

std::optional<Argspec> parse_argspec(std::string_view text) {
  ArgspecReader in(text);
  ArgspecKeys keys;
  std::set<std::string> seen;
  while (!in.at_end()) {
    const std::optional<std::string> key = in.name();
    if (!key || !seen.insert(*key).second || !in.accept("=") || !keys.read(*key, in)) return std::nullopt;
    if (!in.accept(",") && !in.at_end()) return std::nullopt;
  }
  if (!seen.contains("args")) return std::nullopt;

  std::vector<Parameter>& params = keys.argspec.signature.params;
  params.reserve(keys.names.size() + keys.keyword_names.size());
  for (std::string& name : keys.names) params.push_back({std::move(name)});
  // Defaults align with the last parameters. Decorators that hide a parameter leave its default.
  auto value = keys.defaults.rbegin();
  for (auto param = params.rbegin(); param != params.rend() && value != keys.defaults.rend(); ++param)
    param->default_value = std::move(*value++);
  for (const std::string& name : keys.keyword_names) {
    params.push_back({.name = name, .passing = Parameter::Passing::kByKeyword});
    if (const auto found = keys.keyword_defaults.find(name); found != keys.keyword_defaults.end())
      params.back().default_value = found->second;
  }
  return std::move(keys.argspec);
}

}  // namespace gitapi::formats::golden
