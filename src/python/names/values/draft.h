#pragma once

#include <string>
#include <string_view>

#include "gitapi/python/api/member.h"

namespace gitapi::python::names {

// A Member while it is being made. Until `as_method`, a function has all the parameters that it was written
// with.
struct Draft {
  Member member;
  Facts facts{.known = kKnownFromSource};
  Typing typing;
  bool is_function = false;  // so a class binds it to its instances

  bool is_callable() const { return member.kind == Member::Kind::kCallable; }
};

Draft draft_of(const Member& member);
Draft unsettled_draft();
Draft attribute_draft(Member::Form form, std::string type = {});
SharedMember finish(Draft draft, std::string_view name);

// It takes the first parameter, as a call through an instance does.
void bind_receiver(Draft& callable);
// Spells the receiver, and how Python passes the operands of special methods.
void as_method(Draft& callable, std::string_view name);

// Those that are taken by keyword alone come last, by name.
void sort_keywords(Signature& signature);

// A member that is compared by value, so that one which stays the same also stays the same object.
struct Described {
  SharedMember member;  // null where there is no such name

  bool operator==(const Described& other) const { return is_equal(member, other.member); }
};

}  // namespace gitapi::python::names
