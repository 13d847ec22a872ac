#include "formats/metalava/classes.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "formats/metalava/grammar.h"
#include "formats/metalava/type_names.h"
#include "formats/typed/kotlin/members.h"
#include "formats/typed/kotlin/spelling.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::metalava {
namespace {

using namespace typed;
using Entries = std::vector<std::pair<const Listed*, Entry>>;

// Before format 3.0, annotations say whether it may be null.
TypeName type_with_nullness(const Annotated& item, const Listed& line, const TypeScope& scope) {
  TypeName type = scope.type_of(item.type);
  if (line.annotated || kotlin::is_primitive(type.key) || type.text.ends_with('?') ||
      type.text.ends_with('!'))
    return type;
  type.text += item.has("Nullable") ? "?" : item.has("NonNull") || item.has("NotNull") ? "" : "!";
  return type;
}

void declare_parameters(const Listed& line, const Entry& entry, const TypeScope& scope, Member& member) {
  member.key += '(';
  for (const Parameter& written : entry.params) {
    if (!member.params.empty()) member.key += ',';
    Param& param = member.params.emplace_back(Param{written.name, type_with_nullness(written, line, scope)});
    if (written.is_optional) param.default_value = "...";
    if (written.type.find("...") != kNowhere) param.marks.emplace_back("vararg");
    member.key += param.type.key;
  }
  member.key += ')';
  kotlin::drop_composer(member);
}

// Its result is the argument of its continuation.
void drop_continuation(const Entry& entry, const TypeScope& scope, Member& member) {
  if (member.params.empty() || member.params.back().type.key != "kotlin.coroutines.Continuation") return;
  member.params.pop_back();
  const std::string_view continuation = entry.params.back().type;
  const std::size_t start = std::min(continuation.find('<'), continuation.size());
  const std::vector<std::string_view> arguments =
      items_in(continuation.substr(start, continuation.rfind('>') + 1 - start));
  std::string_view result = arguments.empty() ? "Object" : arguments[0];
  if (result.starts_with("? super ")) result.remove_prefix(8);
  member.result = scope.type_of(result);
  if (member.result.arguments.empty()) member.result.arguments = member.result.key;
  member.result.key = "suspend";
}

// 0 becomes 0L.
std::string_view plain_value(std::string_view value) {
  const bool is_number =
      !value.empty() && (std::isdigit(static_cast<unsigned char>(value[0])) != 0 || value[0] == '-');
  return is_number && value.ends_with('L') ? value.substr(0, value.size() - 1) : value;
}

Member member_of(const Type& owner, const Listed& line, const Entry& entry, TypeScope scope) {
  Member member;
  member.text = line.text;
  member.place = line.place;
  member.traits = entry.traits & ~kHasBody;
  member.annotations = entry.annotations;
  member.keywords = entry.keywords;
  const bool is_constructor = entry.form == Form::kConstructor;
  kotlin::name_member(owner, is_constructor ? kotlin::kConstructorName : kotlin::plain_name(entry.name),
                      member);
  member.key = member.name;
  member.type_parameters = scope.declare(entry.type_parameters, member.bounds);
  member.result = is_constructor ? scope.type_of("void") : type_with_nullness(entry, line, scope);
  const bool is_callable = is_constructor || entry.form == Form::kMethod;
  if (is_callable) declare_parameters(line, entry, scope, member);
  member.key += ":" + member.result.key;
  if (member.is(kSuspend)) drop_continuation(entry, scope, member);
  member.value = plain_value(entry.value);
  std::vector<std::string> thrown;
  for (const std::string& exception : entry.thrown) thrown.emplace_back(last_part(exception));
  std::ranges::sort(thrown);
  member.thrown = join(thrown, ", ");

  member.sort = is_constructor               ? Sort::kConstructor
                : entry.form == Form::kField ? Sort::kField
                                             : Sort::kEnumValue;
  if (entry.form == Form::kMethod) {
    kotlin::choose_method_sort(owner, member);
    if (owner.is(kInterface) && (entry.traits & (kHasBody | kStatic)) == 0) member.traits |= kAbstract;
  }
  // Only Kotlin names its parameters, and never a receiver.
  if (member.params.size() > 1 && member.params[0].name.empty() && !member.params[1].name.empty())
    member.receivers = 1;
  if (member.is_attribute()) member.keywords.clear();
  if (entry.has("BytecodeOnly")) member.traits |= kHidden;
  if (member.users == kCallers) {
    if (member.is(kHidden)) member.users = kBinaries;
    if (entry.has("KotlinOnly") || (member.sort == Sort::kField && !member.value.empty()))
      member.users = kSource;
  }
  return member;
}

bool is_generated_line(const Type& owner, const Entry& entry) {
  const std::string_view name = entry.name;
  if (entry.form == Form::kConstructor)
    return owner.is(kSealed) ||
           (!entry.params.empty() && entry.params.back().type.find("ConstructorMarker") != kNowhere);
  if (owner.noun == "enum class" && (entry.traits & kStatic) != 0 && entry.form != Form::kEnumConstant)
    return name == "values" || name == "valueOf" || name == "getEntries" || name == "entries";
  return name.ends_with("$default") || name == "box-impl" || name == "unbox-impl" ||
         name == "constructor-impl" || name.starts_with("equals-impl");
}

// A newer file lists a function once as Kotlin sees it, and once as the JVM does. They are one member.
void merge_twins(std::vector<Member>& members) {
  const auto is_for_source = [](const Member& member) {
    return std::ranges::any_of(member.annotations,
                               [](std::string_view name) { return name.ends_with("KotlinOnly"); });
  };
  std::multimap<std::pair<std::string, std::size_t>, Member*> compiled;
  for (Member& member : members) {
    if (member.is(kHidden)) compiled.emplace(std::pair(member.name, member.params.size()), &member);
  }
  for (Member& member : members) {
    const auto [first, last] = compiled.equal_range({member.name, member.params.size()});
    if (first == last || member.is(kHidden) || !is_for_source(member)) continue;
    // Only a value class is another type on the JVM, so the most alike is the twin.
    const auto twin = std::max_element(first, last, [&](const auto& a, const auto& b) {
      const auto shared = [&](const Member& other) {
        return std::ranges::count_if(member.params, [&, i = 0U](const Param& param) mutable {
          return param.type.key == other.params[i++].type.key;
        });
      };
      return shared(*a.second) < shared(*b.second);
    });
    Member& bytecode = *twin->second;
    member.key = member.name + "(";
    for (std::size_t i = 0; i < member.params.size(); ++i)
      (member.key += i > 0 ? "," : "") += member.params[i].type.key = bytecode.params[i].type.key;
    if (member.is(kSuspend)) member.key = bytecode.key;
    if (!member.is(kSuspend)) member.key += "):" + (member.result.key = bytecode.result.key);
    member.users = member.is(kProtected) ? kSubclasses : kCallers;
    bytecode.key.clear();
    compiled.erase(twin);
  }
  std::erase_if(members, [](const Member& member) { return member.key.empty(); });
}

// A property's line repeats its accessors, and alone may have their annotations.
void relate_properties(const Entries& entries, const TypeScope& scope, Type& type) {
  std::multimap<std::string, std::size_t> by_name;
  for (std::size_t i = 0; i < type.members.size(); ++i) by_name.emplace(type.members[i].name, i);
  for (const auto& [line, property] : entries) {
    if (property.form != Form::kProperty || is_generated_line(type, property)) continue;
    const std::string name(last_part(property.name));
    if (name.empty()) continue;
    std::string stem = name;
    stem[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(stem[0])));
    const bool is_question = kotlin::has_prefix(name, "is");
    const std::string getter = is_question ? name : "get" + stem;
    bool is_listed = false;
    for (const std::string& accessor : {name, "get" + stem, "set" + (is_question ? name.substr(2) : stem)}) {
      for (auto [each, end] = by_name.equal_range(accessor); each != end; ++each) {
        Member& member = type.members[each->second];
        is_listed |= !accessor.starts_with("set") || accessor == name;
        if (!member.is_attribute()) continue;
        member.source_name = name;
        member.traits = (member.traits & ~kHidden) | (property.traits & kDeprecated);
        if (member.users == kBinaries) member.users = kCallers;
        std::ranges::copy(property.annotations, std::back_inserter(member.annotations));
      }
    }
    if (is_listed) continue;
    Entry method = property;
    method.form = Form::kMethod;
    method.name = getter;
    if (name != property.name) method.params.push_back({{{}, "", std::string(parent_of(property.name))}});
    type.members.push_back(member_of(type, *line, method, scope));
  }
}

void declare_header(const Listed& line, const Entry& header, const Entries& entries, TypeScope& scope,
                    Type& type) {
  type.text = line.text;
  type.place = line.place;
  type.noun = header.noun;
  type.traits = header.traits & ~kStatic;
  type.users = type.is(kProtected) ? kSubclasses : kCallers;
  type.annotations = header.annotations;
  if (type.is(kInterface)) type.keywords = header.keywords;
  if (type.noun == "enum class") type.traits = (type.traits & ~kAbstract) | kFinal;
  type.type_parameters = scope.declare(header.type_parameters, type.bounds);
  for (const std::string& written : header.supertypes) {
    const TypeName supertype = scope.type_of(written);
    if (supertype.key == "java.lang.Object" || supertype.key == "java.lang.Enum" ||
        supertype.key == "java.lang.annotation.Annotation" || supertype.is_unresolved)
      continue;
    type.supertypes.push_back(supertype.key);
  }
  const auto is_shared = [](const auto& each) {
    const Entry& entry = each.second;
    return entry.form == Form::kType || entry.form == Form::kProperty ||
           ((entry.traits & kStatic) != 0 && entry.name != "INSTANCE" && entry.name != "Companion");
  };
  const bool is_object =
      type.key.ends_with("$Companion") ||
      std::ranges::any_of(entries, [](const auto& each) { return each.second.name == "INSTANCE"; });
  if (is_object && type.noun == "class") type.noun = "object";
  // The class of a file's top-level declarations, which `@JvmName` may call anything.
  if (type.noun == "class" && type.is(kFinal) && type.supertypes.empty() && type.key.find('$') == kNowhere &&
      entries.size() > 1 && std::ranges::all_of(entries, is_shared))
    type.traits |= kContainer;
}

}  // namespace

Type declare_class(std::string_view key, const std::vector<Listed>& lines) {
  Type type;
  type.key = key;
  type.symbol = replaced(key, "$", ".");
  type.stability = kotlin::stability_of_class(key);
  Entries entries;
  entries.reserve(lines.size());
  for (const Listed& line : lines) {
    if (std::optional<Entry> entry = parse_entry(line.text)) entries.emplace_back(&line, std::move(*entry));
  }
  // Of a class that is listed twice, the order must not decide which header counts.
  std::ranges::stable_sort(entries, {},
                           [](const auto& each) { return std::pair(each.second.form, each.first->text); });
  TypeScope scope;
  if (!entries.empty()) declare_header(*entries[0].first, entries[0].second, entries, scope, type);
  for (const auto& [line, entry] : entries) {
    if (entry.form != Form::kType && entry.form != Form::kProperty && !is_generated_line(type, entry))
      type.members.push_back(member_of(type, *line, entry, scope));
  }
  merge_twins(type.members);
  kotlin::mark_setters(type);
  relate_properties(entries, scope, type);
  type.sort_members();
  type.drop_repeats();
  kotlin::mark_generated(type);
  return type;
}

}  // namespace gitapi::formats::metalava
