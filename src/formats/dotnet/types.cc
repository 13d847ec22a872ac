#include "formats/dotnet/types.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <span>
#include <utility>

#include "formats/dotnet/grammar.h"
#include "formats/dotnet/type_names.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

struct Owner {
  std::string symbol;
  Segment last;
  TypeScope scope;
};

Owner owner_of(std::string_view text) {
  Owner owner;
  while (const std::optional<Segment> segment = take_segment(text)) {
    (owner.symbol += owner.symbol.empty() ? "" : ".") += segment->name;
    std::ranges::copy(items_of(segment->type_parameters), std::back_inserter(owner.scope));
    owner.last = *segment;
  }
  return owner;
}

TypeName type_name(std::string_view passing, std::string_view text, const TypeScope& scope) {
  TypeName type{"", in_usual_spelling(text)};
  type.key = key_of_type(type.text, scope);
  if (!passing.empty()) {
    type.key.insert(0, passing);
    type.text.insert(0, passing);
  }
  return type;
}

// `TYPE NAME = DEFAULT`, or Visual Basic's `NAME As TYPE = DEFAULT`, after any modifiers.
Param parameter_of(std::string_view text, const TypeScope& scope) {
  Param param;
  if (const std::size_t equals = find_outside(text, '='); equals != std::string_view::npos) {
    param.default_value = trimmed(text.substr(equals + 1));
    text = trimmed(text.substr(0, equals));
  }
  std::string passing;
  for (std::size_t space = text.find(' '); space != std::string_view::npos; space = text.find(' ')) {
    const std::string_view word = text.substr(0, space);
    if (word == "this" || word == "params" || word == "scoped" || word == "ParamArray") {
      param.marks.push_back(word == "ParamArray" ? "params" : word);
    } else if (word == "ref" || word == "out" || word == "in" || word == "readonly" || word == "ByRef") {
      (passing += word) += ' ';
    } else if (word != "Optional" && word != "ByVal") {
      break;
    }
    text = trimmed(text.substr(space));
  }
  if (const std::size_t space = text.find(' ');
      space != std::string_view::npos && text.substr(space).starts_with(" As ")) {
    param.name = text.substr(0, space);
    text.remove_prefix(space + 4);
  } else if (const std::size_t last = find_outside(text, ' ', true); last != std::string_view::npos) {
    param.name = text.substr(last + 1);
    text = trimmed(text.substr(0, last));
  }
  if (param.name.starts_with('@')) param.name.erase(0, 1);
  param.type = type_name(passing, text, scope);
  return param;
}

Sort sort_of(const Entry& entry, const Owner& owner) {
  if (!entry.accessor.empty()) return Sort::kProperty;
  if (!entry.member.params.empty()) {
    return entry.member.name == owner.last.name || (entry.member.name == "New" && entry.result == "Void")
               ? Sort::kConstructor
               : Sort::kMethod;
  }
  if (entry.is_const) return Sort::kConstant;
  return entry.value.empty() ? Sort::kField : Sort::kEnumValue;
}

// A symbol is split at dots, so a conversion goes by its type's last name.
std::string name_of_member(std::string_view name) {
  const std::size_t conversion = name.find("plicit operator ");
  if (conversion == std::string_view::npos) return std::string(name);
  const std::string type = replaced(without_namespaces(name.substr(conversion + 16)), "?", "");
  const std::string plain = type.substr(0, type.find_first_of("<."));
  return std::string(name.substr(0, conversion + 16)) + (type.starts_with('(') ? "ValueTuple" : plain);
}

void set_status(Declaration& declaration, const Listed& line, const Entry& entry) {
  declaration.text = line.text;
  declaration.place = line.place;
  declaration.status =
      entry.is_experimental && line.status != Status::kCancelled ? Status::kExperimental : line.status;
}

Member member_of(const Listed& line, const Entry& entry, const Owner& owner) {
  Member member;
  set_status(member, line, entry);
  member.sort = sort_of(entry, owner);
  member.name = member.source_name = name_of_member(entry.member.name);
  member.symbol = owner.symbol + "." + member.name;
  member.traits = entry.traits | (entry.is_oblivious ? kOblivious : line.annotated ? kAnnotated : 0U);
  member.is_setter = !entry.accessor.empty() && entry.accessor != "get";
  if (entry.accessor == "init") member.traits |= kInitOnly;
  member.type_parameters = entry.member.type_parameters;
  member.value = entry.value;
  // Its value is compiled into its users.
  if (member.sort >= Sort::kConstant) member.users = kSource;

  TypeScope scope = owner.scope;
  std::ranges::copy(items_of(entry.member.type_parameters), std::back_inserter(scope));
  member.result = type_name(member.is(kByReference) ? "ref " : "", entry.result, scope);
  member.key.reserve(line.text.size());
  member.key = member.sort == Sort::kConstructor ? "<init>" : member.name;
  if (scope.size() > owner.scope.size())
    member.key += "`" + std::to_string(scope.size() - owner.scope.size());
  member.key += '(';
  const std::vector<std::string_view> params = items_of(entry.member.params);
  member.params.reserve(params.size());
  for (const std::string_view text : params) {
    if (!member.params.empty()) member.key += ',';
    member.key += member.params.emplace_back(parameter_of(text, scope)).type.key;
  }
  member.key += member.is_setter ? ").set" : ")";
  if (member.name.find("plicit operator ") != std::string::npos) member.key += ":" + member.result.key;
  if (!member.params.empty() && std::ranges::count(member.params[0].marks, "this") > 0)
    member.traits |= kFreestanding;
  for (const std::string_view start :
       {"operator ", "Operator ", "implicit operator ", "explicit operator "}) {
    if (member.name.starts_with(start)) member.traits |= kOperator;
  }
  // A finalizer overrides Object's.
  if (member.name.starts_with('~')) member.traits |= kOverride;
  return member;
}

// Several lines may describe one member: in two layers, or before and after an edit that is not yet shipped.
void merge_repeats(std::span<Member> repeats) {
  Status best = Status::kCancelled;
  bool is_annotated = false;
  for (const Member& member : repeats) {
    best = std::max(best, member.status == Status::kCancelled ? Status::kShipped : member.status);
    is_annotated |= member.status != Status::kCancelled && !member.is(kOblivious);
  }
  std::string_view last_text;
  for (Member& member : repeats) {
    if (member.status == Status::kCancelled) continue;
    if (std::exchange(last_text, member.text) == member.text || (member.is(kOblivious) && is_annotated)) {
      member.status = Status::kCancelled;
    } else if (member.text.find('[') > 1) {
      // `[ID]` is a statement about the member itself.
      member.status = best;
    }
  }
}

void settle_members(Type& type) {
  type.sort_members();
  for (auto first = type.members.begin(), last = first; first != type.members.end(); first = last) {
    last = std::find_if(first + 1, type.members.end(),
                        [&](const Member& next) { return next.key != first->key; });
    merge_repeats({first, last});
  }
  std::erase_if(type.members, [](const Member& member) { return member.status == Status::kCancelled; });
}

void relate_accessors(std::vector<Member>& members) {
  for (Member& member : members) {
    if (!member.is_setter) continue;
    const std::string_view key = parent_of(member.key);
    const auto getter = std::ranges::lower_bound(members, key, std::less<>(), &Member::key);
    if (getter == members.end() || getter->key != key || getter->sort != Sort::kProperty) continue;
    member.property_type = getter->result.text;
    member.traits |= kMutable;
    getter->traits |= kMutable | (member.traits & kInitOnly);
  }
}

std::string_view noun_of_type(const Type& type) {
  const auto has = [&](Sort sort) { return std::ranges::count(type.members, sort, &Member::sort) > 0; };
  if (has(Sort::kEnumValue)) return "enum";
  return is_named_like_interface(type.symbol) && !has(Sort::kConstructor) ? "interface" : "type";
}

// In `A<B!>!`, both names are marked.
void add_marked_names(std::string_view line, std::set<std::string_view>& names) {
  std::vector<std::string_view> open;
  std::string_view last;
  std::size_t start = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char sign = line[at];
    if (sign == '.' || is_identifier_character(sign)) continue;
    if (at > start) last = line.substr(start, at - start);
    start = at + 1;
    if (sign == '!' && !last.empty()) names.insert(last);
    if (sign == '<') open.push_back(last);
    last = {};
    if (sign == '>' && !open.empty()) {
      last = open.back();
      open.pop_back();
    }
  }
}

void mark_generated(Type& type) {
  if (std::ranges::count(type.members, "<Clone>$", &Member::name) == 0) return;
  type.noun = "record";
  for (Member& member : type.members) {
    const std::string& name = member.name;
    if (name == "<Clone>$" || name == "PrintMembers" || name == "EqualityContract" || name == "Deconstruct") {
      member.traits |= kGenerated;
    }
  }
}

}  // namespace

Type declare_type(std::string_view key, const std::vector<Listed>& lines) {
  Type type;
  type.key = key;
  type.traits = kUnlisted;
  type.status = Status::kCancelled;
  type.members.reserve(lines.size());
  bool was_shipped = false;
  std::string_view owner_text;
  Owner owner;
  for (const Listed& line : lines) {
    const std::optional<Entry> entry = parse_entry(line.text);
    if (!entry) continue;
    if (entry->owner != owner_text) owner = owner_of(entry->owner);
    owner_text = entry->owner;
    if (!entry->member.name.empty()) {
      type.members.push_back(member_of(line, *entry, owner));
    } else if (line.status == Status::kCancelled) {
      was_shipped = true;
    } else if (line.status > type.status) {
      set_status(type, line, *entry);
      type.traits = 0;
    }
  }
  type.symbol = owner.symbol;
  type.type_parameters = owner.last.type_parameters;
  // A C# 14 extension block.
  if (!owner.last.params.empty()) type.traits |= kContainer;
  settle_members(type);
  relate_accessors(type.members);
  if (type.is(kUnlisted)) type.place = lines.front().place;
  if (was_shipped && type.status != Status::kExperimental) type.status = Status::kShipped;
  type.noun = noun_of_type(type);
  mark_generated(type);
  // The file does not mark a static class, which has no base and is none.
  const auto is_shared = [](const Member& member) {
    return member.is(kStatic) || member.sort == Sort::kConstant;
  };
  if (std::ranges::all_of(type.members, is_shared)) type.traits |= kStatic;
  const auto settle = [](Declaration& declaration) {
    if (declaration.status != Status::kShipped) declaration.stability = Stability::kExperimental;
  };
  if (!type.is(kUnlisted)) settle(type);
  std::ranges::for_each(type.members, settle);
  return type;
}

bool is_named_like_interface(std::string_view type) {
  const std::string_view name = last_part(type);
  return name.size() > 1 && name[0] == 'I' && std::isupper(static_cast<unsigned char>(name[1])) != 0;
}

std::set<std::string_view> find_reference_types(const Api::Blocks& blocks) {
  std::set<std::string_view> names;
  for (const auto& [key, lines] : blocks) {
    for (const Listed& line : lines) add_marked_names(line.text, names);
  }
  return names;
}

}  // namespace gitapi::formats::dotnet
