// A union of fifty names that gains one must show that one.
#include <algorithm>
#include <tuple>

#include "gitapi/model/text.h"
#include "python/compare/types/annotations.h"
#include "python/compare/types/difference.h"

namespace gitapi::python::compare {
namespace {

constexpr std::size_t kLongestShownWhole = 72;

using TypePair = std::pair<SharedType, SharedType>;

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

// The two types, with an ellipsis for most of what they share.
TypePair abridged(const SharedType& before, const SharedType& after) {
  if (is_equal(before, after)) {
    const SharedType shown = is_long(before) ? make_type(Type::Kind::kEllipsis) : before;
    return {shown, shown};
  }
  if (before->kind == Type::Kind::kUnion || after->kind == Type::Kind::kUnion) {
    std::vector<SharedType> lost = own_members(before, after);
    std::vector<SharedType> gained = own_members(after, before);
    const std::vector<SharedType> shared = own_members(before, union_of(lost));
    if (shared.empty() || (lost.empty() && gained.empty())) return {before, after};
    if (lost.size() == 1 && gained.size() == 1) std::tie(lost[0], gained[0]) = abridged(lost[0], gained[0]);
    return {with_sample(shared, lost), with_sample(shared, gained)};
  }
  if (before->kind != after->kind || before->arguments.size() != after->arguments.size())
    return {before, after};
  Type was = *before;
  Type now = *after;
  for (std::size_t i = 0; i < was.arguments.size(); ++i)
    std::tie(was.arguments[i], now.arguments[i]) = abridged(before->arguments[i], after->arguments[i]);
  return {std::make_shared<const Type>(std::move(was)), std::make_shared<const Type>(std::move(now))};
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

void set_types(Change& change, Subtyping& subtyping, const SharedType& old_type, const SharedType& new_type) {
  SharedType before = subtyping.as_inherited(old_type, Side::kBefore);
  SharedType after = subtyping.as_inherited(new_type, Side::kAfter);
  if (to_text(*before) == to_text(*after)) {
    set_values(change, with_module(*before, *after), with_module(*after, *before));
    change.kinship.group = "class " + *change.edit.before + ">" + *change.edit.after;
    return;
  }
  const std::string_view name =
      change.edit.param.empty() ? last_part(change.place.symbol) : change.edit.param;
  change.kinship.group = group_of_edit(difference_of(before, after), name);
  if (std::max(to_text(*before).size(), to_text(*after).size()) > kLongestShownWhole)
    std::tie(before, after) = abridged(before, after);
  set_values(change, to_text(*before), to_text(*after));
}

}  // namespace gitapi::python::compare
