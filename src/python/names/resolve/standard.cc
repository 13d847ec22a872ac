// standard_library.txt is written by scripts/standard_library.py, which describes its lines.
#include "python/names/resolve/standard.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "gitapi/python/names/expressions.h"
#include "standard_library_text.h"

namespace gitapi::python::names {
namespace {

Signature standard_signature(std::string_view list, std::string_view receiver) {
  Signature signature;
  if (!receiver.empty()) signature.params.push_back({.name = std::string(receiver)});
  Parameter::Passing passing = Parameter::Passing::kEitherWay;
  for (const std::string_view item : split(list, ',')) {
    if (item == "/") {
      for (Parameter& param : signature.params) param.passing = Parameter::Passing::kByPosition;
    } else if (item.starts_with("**")) {
      signature.kwargs = item.substr(2);
    } else if (item.starts_with('*')) {
      signature.varargs = item.substr(1);
      passing = Parameter::Passing::kByKeyword;
    } else if (!item.empty()) {
      signature.params.push_back({.name = std::string(item.substr(0, item.find('='))), .passing = passing});
      if (item.ends_with('=')) signature.params.back().default_value = "...";
    }
  }
  return signature;
}

SharedMember standard_member(std::string_view text) {
  Facts facts{.known = kKnownFromSource, .foreign = true};
  Member member;
  const char mark = text[0];
  if (mark == '^' || mark == '+' || mark == '.') text.remove_prefix(1);
  const std::size_t open = text.find('(');
  member.name = text.substr(0, open);
  facts.unlisted = member.name != "__init__";
  if (open == std::string_view::npos) {
    member.form = mark == '.' ? Member::Form::kProperty : Member::Form::kValue;
  } else {
    member.kind = Member::Kind::kCallable;
    facts.binding = mark == '^' ? Binding::kClass : mark == '+' ? Binding::kStatic : Binding::kInstance;
    const std::string_view list = text.substr(open + 1, text.size() - open - 2);
    if (list != "?")
      member.signature = Boxed(standard_signature(list, mark == '^' ? "cls" : mark == '+' ? "" : "self"));
  }
  member.set_facts(std::move(facts));
  return std::make_shared<const Member>(std::move(member));
}

// A class is parsed when it is first asked for.
class StandardTable {
 public:
  StandardTable() {
    for (const std::string_view line : split(embedded::kStandardLibrary, '\n')) {
      const std::string_view name = line.substr(0, line.find(' '));
      if (name == "modules") {
        modules_ = split(line.substr(name.size() + 1), ' ');
      } else if (!name.empty() && name != "#") {
        classes_[name].line = line;
      }
    }
  }

  bool has_class(std::string_view name) const { return classes_.contains(name); }
  bool has_module(std::string_view name) const { return std::ranges::binary_search(modules_, name); }

  const StandardClass* find(std::string_view name) {
    const auto found = classes_.find(name);
    if (found == classes_.end()) return nullptr;
    Row& row = found->second;
    std::call_once(row.parsed, [&] { parse(row.line, row.type); });
    return &row.type;
  }

 private:
  struct Row {
    std::string_view line;
    std::once_flag parsed;
    StandardClass type;
  };

  void parse(std::string_view line, StandardClass& type) {
    for (const std::string_view word : split(line, ' ')) {
      if (type.name.empty()) {
        type.name = word;
      } else if (word.starts_with('<')) {
        type.ancestors.push_back(find(word.substr(1)));
      } else if (word.starts_with('!')) {
        (word == "!abc"     ? type.is_abstract_base
         : word == "!slots" ? type.has_slots
                            : type.is_unhashable) = true;
      } else {
        type.members.push_back(standard_member(word));
      }
    }
  }

  std::unordered_map<std::string_view, Row> classes_;
  std::vector<std::string_view> modules_;
};

StandardTable& standard_table() {
  static StandardTable table;
  return table;
}

}  // namespace

const StandardClass* standard_class(std::string_view name) { return standard_table().find(name); }

std::string standard_name(const std::string& name) {
  const std::string_view home = parent_of(name);
  if (is_one_of(home, {"builtins", "__builtin__", "exceptions"})) return builtin_name(last_part(name));
  if (home == "typing_extensions" || home == "mypy_extensions")
    return "typing." + std::string(last_part(name));
  if (name == "typing_extensions") return "typing";
  return is_one_of(home, {"", "collections", "socket"}) ? builtin_name(name) : name;
}

bool is_builtin_class(std::string_view name) {
  return standard_table().has_class(name) ||
         is_one_of(name, {"object", "unicode", "long", "basestring", "IOError", "EnvironmentError",
                          "StandardError"});
}

bool is_standard_module(std::string_view top_name) { return standard_table().has_module(top_name); }

}  // namespace gitapi::python::names
