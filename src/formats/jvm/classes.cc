#include "formats/jvm/classes.h"

#include <algorithm>
#include <map>
#include <set>

#include "formats/jvm/members.h"
#include "formats/jvm/reader.h"
#include "formats/jvm/spelling.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::jvm {
namespace {

using namespace typed;

constexpr std::string_view kDefaultSuffix = "$default";

struct RawClass {
  std::optional<Header> header;
  Listed line;
  std::vector<RawMember> members;
};

// The class itself, and its `$DefaultImpls`.
std::pair<RawClass, RawClass> split_lines(const std::vector<Listed>& lines) {
  std::pair<RawClass, RawClass> parts;
  parts.first.members.reserve(lines.size());
  RawClass* current = &parts.first;
  for (const Listed& line : lines) {
    if (const std::optional<Header> header = parse_header(line.text)) {
      current = header->name.ends_with(kDefaultImpls) ? &parts.second : &parts.first;
      // Of a class that is listed twice, the order must not decide which header counts.
      if (current->header && current->line.text <= line.text) continue;
      current->header = header;
      current->line = line;
    } else if (const std::optional<MemberLine> member = parse_member(line.text)) {
      current->members.push_back(raw_member(line, *member));
    }
  }
  if (!parts.first.header) std::swap(parts.first, parts.second);
  return parts;
}

// The class of a file's top-level declarations, which `@JvmName` may call anything.
bool is_file_class(const Header& header, const std::vector<RawMember>& members) {
  const std::string_view name = last_part(header.name, '/');
  const auto is_top_level = [&](const RawMember& member) {
    const bool holds_object = member.is_field && member.result.substr(1).starts_with(header.name);
    return (member.traits & kStatic) != 0 && !holds_object;
  };
  return (header.traits & kFinal) != 0 && header.supertypes.empty() &&
         name.find('$') == std::string_view::npos && (!members.empty() || name.ends_with("Kt")) &&
         std::ranges::all_of(members, is_top_level);
}

std::string_view noun_of(const Type& type, const std::vector<RawMember>& members) {
  if (type.is(kAnnotation)) return "annotation class";
  if (type.is(kInterface)) return "interface";
  if (std::ranges::count(type.supertypes, "java.lang.Enum") > 0) return "enum class";
  const bool is_object =
      type.key.ends_with("$Companion") || std::ranges::count(members, "INSTANCE", &RawMember::name) > 0;
  return is_object ? "object" : "class";
}

Type declare_header(std::string_view key, const RawClass& raw, const Header& header) {
  Type type;
  type.key = key;
  type.symbol = replaced(key_of_class(header.name), "$", ".");
  type.text = raw.line.text;
  type.place = raw.line.place;
  type.traits = header.traits | (is_file_class(header, raw.members) ? kContainer : 0U);
  type.users = type.is(kProtected) ? kSubclasses : type.is(kHidden) ? kBinaries : kCallers;
  type.stability = kotlin::stability_of_class(key);
  for (const std::string_view name : split(header.supertypes, ',')) {
    if (!trimmed(name).empty()) type.supertypes.push_back(key_of_class(trimmed(name)));
  }
  type.noun = noun_of(type, raw.members);
  return type;
}

// Sorts a class's methods into its members and the entry points that serve them.
class Folder {
 public:
  Folder(Type& type, std::string_view name) : type_(type), self_("L" + std::string(name) + ";") {}

  void run(std::vector<RawMember> own, const std::vector<RawMember>& outside) {
    for (RawMember& raw : own) {
      std::string key = key_of(raw);
      by_key_.emplace(std::move(key), std::move(raw));
    }
    std::vector<std::string> folded;
    for (const auto& [key, raw] : by_key_) {
      if (fold_defaults(raw, false)) folded.push_back(key);
    }
    for (const std::string& key : folded) by_key_.erase(key);
    for (const RawMember& raw : outside) {
      if (!fold_defaults(raw, true)) fold_body(raw);
    }
    type_.members.reserve(by_key_.size());
    while (!by_key_.empty()) {
      auto first = by_key_.extract(by_key_.begin());
      type_.members.push_back(declare_member(type_, std::move(first.mapped()), std::move(first.key())));
    }
  }

 private:
  RawMember* find(const RawMember& raw) {
    const auto found = by_key_.find(key_of(raw));
    return found == by_key_.end() ? nullptr : &found->second;
  }

  bool drop_receiver(RawMember& raw) const {
    if (raw.params.empty() || raw.params[0] != self_) return false;
    raw.params.erase(raw.params.begin());
    return true;
  }

  // What the method may serve, once its masks are dropped.
  RawMember* find_served(RawMember served) {
    RawMember* found = find(served);
    if (served.name == kConstructorName) {
      served.params.push_back(kConstructorMarker);
      return found != nullptr ? found : find(served);
    }
    if (found != nullptr && (found->traits & kStatic) != 0) return found;
    return drop_receiver(served) ? find(served) : nullptr;
  }

  // `f$default` and its like take one mask for each 32 parameters, and then a marker.
  bool fold_defaults(const RawMember& method, bool is_outside) {
    const bool is_constructor = method.name == kConstructorName;
    if (method.params.empty() || (is_constructor ? method.params.back() != kConstructorMarker
                                                 : !method.name.ends_with(kDefaultSuffix))) {
      return false;
    }
    RawMember raw = method;
    if (!is_constructor) raw.name.remove_suffix(kDefaultSuffix.size());
    raw.params.pop_back();
    for (std::size_t masks = 1; raw.params.size() > 1 && raw.params.back() == "I"; ++masks) {
      raw.params.pop_back();
      if (32 * (masks - 1) >= raw.params.size()) break;
      if (RawMember* served = find_served(raw)) {
        served->traits |= kHasDefaults;
        add_entry_point(EntryPoint::Purpose::kDefaults, is_outside, *served, raw.line);
        return true;
      }
    }
    return false;
  }

  // It may also repeat a body that the interface only inherits.
  void fold_body(RawMember raw) {
    if (drop_receiver(raw)) raw.traits &= ~kStatic;
    RawMember* served = find(raw);
    if (served != nullptr) served->traits |= kHasBody;
    add_entry_point(EntryPoint::Purpose::kBody, true, served != nullptr ? *served : raw, raw.line);
  }

  void add_entry_point(EntryPoint::Purpose purpose, bool is_outside, RawMember served, const Listed& line) {
    served.line = line;
    type_.entry_points.push_back({purpose, is_outside, declare_member(type_, served, key_of(served))});
  }

  Type& type_;
  std::string self_;
  std::map<std::string, RawMember> by_key_;
};

}  // namespace

Type declare_class(std::string_view key, const std::vector<Listed>& lines) {
  auto [own, outside] = split_lines(lines);
  const Header header = own.header.value_or(Header());
  Type type = declare_header(key, own, header);
  Folder(type, header.name).run(std::move(own.members), outside.members);
  relate_members(type);
  return type;
}

}  // namespace gitapi::formats::jvm
