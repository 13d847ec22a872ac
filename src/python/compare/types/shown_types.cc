// A union of fifty names that gains one must show that one.
#include <algorithm>
#include <set>
#include <tuple>

#include "gitapi/model/text.h"
#include "gitapi/python/api/builtins.h"
#include "python/compare/types/annotations.h"

namespace gitapi::python::compare {
namespace {

constexpr std::size_t kLongestShownWhole = 72;

using TypePair = std::pair<SharedType, SharedType>;

// The members that `other` lacks.
std::vector<SharedType> own_members(const SharedType& type, const SharedType& other) {
  std::set<std::string> shared;
  for (const SharedType& member : alternatives_of(other)) shared.insert(to_text(*member));
  std::vector<SharedType> members = alternatives_of(type);
  std::erase_if(members, [&](const SharedType& member) { return shared.contains(to_text(*member)); });
  return members;
}

bool is_long(const SharedType& type) { return to_text(*type).size() > kLongestShownWhole / 2; }

// "list[...]"
SharedType outline_of(const Type& type) {
  if (type.kind != Type::Kind::kClass || type.arguments.empty()) return std::make_shared<const Type>(type);
  return make_type(type.kind, type.name, {make_type(Type::Kind::kEllipsis)});
}

// The members that only this side has, after a sample of those that both have.
SharedType with_sample(const std::vector<SharedType>& shared, const std::vector<SharedType>& own) {
  std::vector<SharedType> members;
  if (!is_long(shared.front())) members.push_back(shared.front());
  // An ellipsis alone, or beside None, would show nothing of the type.
  const auto is_none = [](const SharedType& type) { return type->kind == Type::Kind::kNone; };
  const auto named = std::ranges::find_if_not(shared, is_none);
  if (named != shared.end() && std::ranges::all_of(members, is_none) && std::ranges::all_of(own, is_none))
    members.push_back(outline_of(**named));
  if (shared.size() > members.size()) members.push_back(make_type(Type::Kind::kEllipsis));
  members.insert(members.end(), own.begin(), own.end());
  return union_of(members);
}

// The two types, with an ellipsis for most of what they share. `cause` gets the innermost difference.
TypePair abridged(const SharedType& before, const SharedType& after, std::string& cause) {
  if (is_equal(before, after)) {
    const SharedType shown = is_long(before) ? make_type(Type::Kind::kEllipsis) : before;
    return {shown, shown};
  }
  if (before->kind == Type::Kind::kUnion || after->kind == Type::Kind::kUnion) {
    std::vector<SharedType> lost = own_members(before, after);
    std::vector<SharedType> gained = own_members(after, before);
    const std::vector<SharedType> shared = own_members(before, union_of(lost));
    if (shared.empty() || (lost.empty() && gained.empty())) return {before, after};
    if (lost.size() == 1 && gained.size() == 1)
      std::tie(lost[0], gained[0]) = abridged(lost[0], gained[0], cause);
    if (cause.empty()) cause = to_text(*union_of(lost)) + ">" + to_text(*union_of(gained));
    return {with_sample(shared, lost), with_sample(shared, gained)};
  }
  if (before->kind != after->kind || before->arguments.size() != after->arguments.size())
    return {before, after};
  Type was = *before;
  Type now = *after;
  for (std::size_t i = 0; i < was.arguments.size(); ++i)
    std::tie(was.arguments[i], now.arguments[i]) = abridged(before->arguments[i], after->arguments[i], cause);
  return {std::make_shared<const Type>(std::move(was)), std::make_shared<const Type>(std::move(now))};
}

// Python's own classes come and go in unrelated places.
bool is_library_class(const SharedType& type) {
  return type->kind == Type::Kind::kClass && !parent_of(type->name).empty() && !is_builtin(type->name);
}

// The innermost member that one type has in the place of another, where a class of the library is concerned.
std::string traded_classes(const SharedType& before, const SharedType& after) {
  const std::vector<SharedType> lost = own_members(before, after);
  const std::vector<SharedType> gained = own_members(after, before);
  if (lost.size() != 1 || gained.size() != 1) return {};
  const Type& was = *lost[0];
  const Type& now = *gained[0];
  if (was.name != now.name)
    return std::ranges::any_of(alternatives_of(after), is_library_class) ? to_text(was) + ">" + to_text(now)
                                                                         : "";
  for (std::size_t i = 0; i < std::min(was.arguments.size(), now.arguments.size()); ++i) {
    if (!is_equal(was.arguments[i], now.arguments[i]))
      return traded_classes(was.arguments[i], now.arguments[i]);
  }
  return {};
}

// For two classes of one name, which only their modules tell apart.
std::string with_module(const Type& type, const Type& other) {
  for (std::size_t i = 0;
       type.name == other.name && i < std::min(type.arguments.size(), other.arguments.size()); ++i) {
    if (*type.arguments[i] != *other.arguments[i])
      return with_module(*type.arguments[i], *other.arguments[i]);
  }
  return type.kind == Type::Kind::kClass ? type.name : to_text(type);
}

}  // namespace

void set_types(Change& change, const SharedType& before, const SharedType& after) {
  std::string was = to_text(*before);
  std::string now = to_text(*after);
  if (was == now) return set_values(change, with_module(*before, *after), with_module(*after, *before));
  if (const std::string traded = traded_classes(before, after); !traded.empty())
    change.kinship.group = "type " + traded;
  if (std::max(was.size(), now.size()) > kLongestShownWhole) {
    std::string cause;
    const auto [old_part, new_part] = abridged(before, after, cause);
    was = to_text(*old_part);
    now = to_text(*new_part);
    // Such a union is an alias, and one edit to it reaches all that use it. None comes and goes anywhere.
    if (!cause.empty() && cause != "Never>None" && cause != "None>Never")
      change.kinship.group = "type " + cause;
  }
  set_values(change, std::move(was), std::move(now));
}

}  // namespace gitapi::python::compare
