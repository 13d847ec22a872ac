#include "formats/klib/classes.h"

#include <algorithm>
#include <set>

#include "formats/klib/grammar.h"
#include "formats/klib/reader.h"
#include "formats/typed/kotlin/members.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::klib {
namespace {

using namespace typed;

// A dump numbers type variables by how deep they are nested, which moving a member changes. So in a key, a
// class's are #A, #B and so on, and a function's are %A, %B.
struct Variables {
  std::vector<std::string_view> of_class;
  std::vector<std::string_view> of_function;

  // A signature writes 0:1 for a function's second variable, and 1:0 for its class's first.
  std::string_view name_of(std::string_view word) const {
    if (word.size() != 3 || word[1] != ':') return word;
    const std::vector<std::string_view>& names = word[0] == '0' ? of_function : of_class;
    const auto index = static_cast<std::size_t>(word[2] - '0');
    return index < names.size() && !names[index].empty() ? names[index] : word;
  }

  std::string key_of(std::string_view variable) const {
    for (const auto* names : {&of_function, &of_class}) {
      const auto index = std::ranges::find(*names, variable) - names->begin();
      if (index < std::ssize(*names) && index < 26)
        return {names == &of_class ? '#' : '%', static_cast<char>('A' + index)};
    }
    return "^" + std::string(variable.substr(1));
  }
};

TypeName type_of(std::string_view written, const Variables& variables) {
  if (written.empty() || written == "kotlin/Unit") return {"void", "Unit"};
  TypeName type;
  type.key.reserve(written.size());
  type.text.reserve(written.size());
  while (!written.empty()) {
    const auto ends_word = [](char c) {
      return c == '<' || c == '>' || c == ',' || c == '?' || c == '&' || c == ' ';
    };
    std::string_view word(written.begin(),
                          std::max(std::ranges::find_if(written, ends_word), written.begin() + 1));
    written.remove_prefix(word.size());
    word = variables.name_of(word);
    if (word[0] == '#') {
      type.key += variables.key_of(word);
      type.text += word.substr(1, 1);
    } else if (const std::size_t slash = word.find('/'); slash != kNowhere) {
      type.key += key_of_class(word.substr(0, slash), word.substr(slash + 1));
      (type.text += word.substr(0, slash)).append(slash > 0 ? "." : "") += word.substr(slash + 1);
    } else {
      type.key += word;
      type.text += word;
    }
  }
  return type;
}

// `<#A: reified out Bound>`. `names` is the part of `variables` that they go to.
std::string declare_type_parameters(std::string_view list, std::vector<std::string_view>& names,
                                    const Variables& variables, Declaration& declaration) {
  const std::vector<std::string_view> items = items_in(list);
  std::vector<std::string> shown;
  for (const std::string_view item : items) {
    names.push_back(item.substr(0, item.find(':')));
    shown.emplace_back(item.substr(std::min<std::size_t>(item.size(), 1), 1));
  }
  for (const std::string_view item : items) {
    std::string_view bound = trimmed(item.substr(std::min(item.find(':'), item.size() - 1) + 1));
    if (bound.starts_with("reified ")) bound.remove_prefix(8);
    declaration.bounds.push_back(type_of(bound, variables).key);
  }
  return shown.empty() ? "" : "<" + join(shown, ", ") + ">";
}

Param parameter_of(std::string_view text, const Variables& variables) {
  Param param;
  if (const std::size_t equals = text.find('='); equals != kNowhere) {
    param.default_value = "...";
    text = trimmed(text.substr(0, equals));
  }
  if (text.ends_with("...")) {
    param.marks.emplace_back("vararg");
    text.remove_suffix(3);
  }
  if (text.starts_with("noinline ") || text.starts_with("crossinline "))
    text = text.substr(text.find(' ') + 1);
  param.type = type_of(text, variables);
  if (param.type.key == "void") param.type.key = "kotlin.Unit";
  return param;
}

void declare_signature(const Entry& entry, Variables variables, Member& member) {
  member.type_parameters =
      declare_type_parameters(entry.type_parameters, variables.of_function, variables, member);
  member.key = member.name + "(";
  const auto add = [&](std::string_view sign, std::string_view text) {
    if (!member.params.empty()) member.key += ',';
    const Param& param = member.params.emplace_back(parameter_of(text, variables));
    member.key.append(sign).append(param.type.key).append(param.marks.empty() ? "" : "...");
  };
  for (const std::string_view context : contexts_of(entry)) add("!", context);
  for (const std::string_view receiver : items_in(entry.receivers)) {
    if (!receiver.starts_with("context(")) add("@", receiver);
  }
  member.receivers = member.key.find('@') != kNowhere ? member.params.size() : 0;
  for (const std::string_view param : items_in(entry.params)) add("", param);
  member.key += !member.is_attribute() ? ")" : member.is_setter ? ").set" : ").get";
  if (!member.bounds.empty()) member.key += "{" + join(member.bounds, ";") + "}";
  if (member.is_setter) member.params.back().is_value = true;
  if (!member.is_setter) kotlin::drop_composer(member);
  member.receivers = std::min(member.receivers, member.params.size());
  member.result = type_of(entry.result, variables);
}

Member member_of(const Type& owner, const Listed& line, const Entry& entry, const Variables& variables) {
  Member member;
  member.text = line.text;
  member.place = line.place;
  member.traits = entry.traits;
  if (!entry.keyword.empty() && entry.form == Form::kFunction) member.keywords = {entry.keyword};
  kotlin::name_member(owner, entry.name, member);
  member.is_setter = entry.form == Form::kSetter;
  member.sort = entry.form == Form::kEnumEntry     ? Sort::kEnumValue
                : entry.form == Form::kConstructor ? Sort::kConstructor
                : entry.form != Form::kFunction    ? Sort::kProperty
                : owner.is(kContainer)             ? Sort::kFunction
                                                   : Sort::kMethod;
  if (entry.form == Form::kEnumEntry) {
    member.key = member.name;
    member.traits |= kStatic | kFinal;
    member.result = {owner.key, owner.symbol};
  } else {
    declare_signature(entry, variables, member);
  }
  // The linker drops an annotation that it cannot resolve.
  if (member.sort == Sort::kConstructor && owner.is(kAnnotation)) member.users = kSource;
  return member;
}

void declare_header(const Listed& line, const Entry& entry, Variables& variables, Type& type) {
  type.symbol = entry.package.empty() ? std::string(entry.path)
                                      : std::string(entry.package).append(".").append(entry.path);
  type.text = line.text;
  type.place = line.place;
  type.noun = entry.noun;
  type.traits = entry.traits | (entry.noun == "interface"          ? kInterface
                                : entry.noun == "annotation class" ? kAnnotation | kFinal
                                                                   : 0U);
  if (!entry.keyword.empty()) type.keywords = {entry.keyword};
  type.type_parameters = declare_type_parameters(entry.type_parameters, variables.of_class, variables, type);
  for (const std::string_view supertype : split_outside(entry.result, ',')) {
    const std::string key = type_of(supertype, variables).key;
    const std::size_t start = std::min(key.find('<'), key.size());
    if (key == "kotlin.Any") continue;
    type.supertypes.push_back(key.substr(0, start));
    const std::vector<std::string_view> arguments = items_in(std::string_view(key).substr(start));
    type.supertype_arguments.emplace_back(arguments.begin(), arguments.end());
  }
}

void mark_mutable(Type& type) {
  std::set<std::pair<std::string_view, std::string_view>> with_setter;
  const auto property_of = [](const Member& member) {
    const bool has_receiver = member.params.size() > (member.is_setter ? 1 : 0);
    return std::pair<std::string_view, std::string_view>(
        member.name, has_receiver ? std::string_view(member.params[0].type.key) : "");
  };
  for (const Member& member : type.members) {
    if (member.is_setter) with_setter.insert(property_of(member));
  }
  for (Member& member : type.members) {
    if (member.sort == Sort::kProperty && with_setter.contains(property_of(member)))
      member.traits |= kMutable;
  }
}

}  // namespace

Type declare_class(std::string_view key, const std::vector<Listed>& lines) {
  Type type;
  type.key = key;
  type.symbol = parent_of(key);
  type.place = lines.front().place;
  type.traits = kContainer | kUnlisted | kFinal;
  type.stability = kotlin::stability_of_class(key);
  std::vector<std::pair<const Listed*, Entry>> entries;
  entries.reserve(lines.size());
  for (const Listed& line : lines) {
    if (const std::optional<Entry> entry = parse_entry(line.text)) entries.emplace_back(&line, *entry);
  }
  // Targets that are taken together may each have a header, and the order must not decide which counts.
  const auto header = std::ranges::min_element(entries, {}, [](const auto& each) {
    return std::pair(each.second.form != Entry::Form::kType, each.first->text);
  });
  Variables variables;
  if (header != entries.end() && header->second.form == Entry::Form::kType)
    declare_header(*header->first, header->second, variables, type);

  type.members.reserve(entries.size());
  bool is_const = false;
  for (const auto& [line, entry] : entries) {
    if (entry.form != Entry::Form::kGetter) is_const = entry.keyword == "const";
    // Only older compilers list a sealed class's constructors.
    if (entry.form == Entry::Form::kType || entry.form == Entry::Form::kProperty ||
        (entry.form == Entry::Form::kConstructor && type.is(kSealed)))
      continue;
    Member& member = type.members.emplace_back(member_of(type, *line, entry, variables));
    // Its value is compiled into its users.
    if (is_const) member.users = kSource;
  }
  type.sort_members();
  type.drop_repeats();
  mark_mutable(type);
  kotlin::mark_generated(type);
  return type;
}

}  // namespace gitapi::formats::klib
