#include "gitapi/python/api/member.h"

#include <algorithm>

#include "gitapi/python/api/operators.h"

namespace gitapi::python {

namespace {

// The parameters of a Callable are taken, and not given.
void for_each_class_in(const SharedType& type, const std::function<void(std::string_view)>& visit) {
  if (type == nullptr || type->kind == Type::Kind::kList) return;
  if (type->kind == Type::Kind::kClass) visit(type->name);
  for (const SharedType& argument : type->arguments) for_each_class_in(argument, visit);
}

}  // namespace

Known operator&(const Known& a, const Known& b) {
  return {a.calls && b.calls, a.identity && b.identity, a.reach && b.reach,   a.inherited && b.inherited,
          a.marks && b.marks, a.types && b.types,       a.traits && b.traits, a.exports && b.exports,
          a.state && b.state, a.wrappers && b.wrappers};
}

bool Annotations::operator==(const Annotations& other) const {
  const auto same = [](const auto& a, const auto& b) {
    return a.first == b.first && is_equal(a.second, b.second);
  };
  return is_equal(result, other.result) && type_parameters == other.type_parameters &&
         std::ranges::equal(params, other.params, same);
}

bool Typing::operator==(const Typing& other) const {
  return call == other.call && overloads == other.overloads && is_equal(value, other.value) &&
         is_equal(set, other.set) && is_equal(inferred, other.inferred);
}

bool is_equal(const SharedMember& a, const SharedMember& b) {
  return a == b || (a != nullptr && b != nullptr && *a == *b);
}

bool is_equal(const std::vector<SharedMember>& a, const std::vector<SharedMember>& b) {
  return std::ranges::equal(a, b,
                            [](const SharedMember& x, const SharedMember& y) { return is_equal(x, y); });
}

bool Variants::operator==(const Variants& other) const {
  return classes == other.classes && values == other.values && is_equal(functions, other.functions);
}

Subject subject_of(const Member& member, bool in_class) {
  switch (member.kind) {
    case Member::Kind::kModule:
      return Subject::kModule;
    case Member::Kind::kClass:
      return Subject::kClass;
    case Member::Kind::kCallable:
      return in_class ? Subject::kMethod : Subject::kFunction;
    case Member::Kind::kField:
      return Subject::kField;
    case Member::Kind::kEnumValue:
      return Subject::kEnumValue;
    default:
      return Subject::kAttribute;
  }
}

void for_each_given_class(const Member& member, const std::function<void(std::string_view)>& visit) {
  const Typing& typing = member.typing();
  if (member.kind == Member::Kind::kAttribute && member.form == Member::Form::kValue && !member.type.empty())
    visit(member.type);
  if (member.form != Member::Form::kTypeAlias) for_each_class_in(typing.value, visit);
  for_each_class_in(typing.call.result, visit);
  for (const Overload& overload : typing.overloads) for_each_class_in(overload.annotations.result, visit);
  for (const std::string& type : member.variants().classes) visit(type);
}

bool is_instance_state(const Member& member) {
  using enum Member::Form;
  return member.form == kField || member.form == kInstanceAttribute || member.form == kAnnotation ||
         member.form == kKey;
}

bool is_property(const Member& member) {
  return member.form == Member::Form::kProperty || member.form == Member::Form::kClassProperty ||
         is_instance_state(member);
}

std::string_view type_text(const Member& member) {
  using enum Member::Form;
  if (!member.type.empty() && !is_instance_state(member)) return member.type;
  switch (member.form) {
    case kTypeAlias:
      return "type alias";
    case kProperty:
      return "property";
    case kClassProperty:
      return "classproperty";
    case kField:
      return "field";
    case kInstanceAttribute:
      return "instance attribute";
    case kAnnotation:
      return "annotation";
    case kKey:
      return "key";
    default:
      return {};
  }
}

Binding binding_of(const Member& method) {
  if (method.name == "__new__") return Binding::kClass;  // static in name only
  if (method.facts().binding != Binding::kUnknown) return method.facts().binding;
  if (!method.signature || method.signature->params.empty()) return Binding::kUnknown;
  const std::string& first = method.signature->params[0].name;
  if (first == "cls") return Binding::kClass;
  return first == "self" || is_special_name(method.name) ? Binding::kInstance : Binding::kUnknown;
}

bool has_receiver(const Member& method) {
  if (!method.signature || method.signature->params.empty()) return false;
  if (method.signature->params[0].passing == Parameter::Passing::kByKeyword) return false;
  const Binding binding = binding_of(method);
  return binding == Binding::kInstance || binding == Binding::kClass;
}

bool has_hidden_signature(const Member& callable, bool in_class) {
  if (!callable.signature) return true;
  const Signature& signature = *callable.signature;
  // A generator shows a callable object that wraps a function by its __call__, with its own receiver.
  const bool shows_receiver = (in_class || (!callable.facts().known.calls && !signature.params.empty() &&
                                            signature.params[0].name == "self")) &&
                              has_receiver(callable);
  return !signature.varargs.empty() && !signature.kwargs.empty() &&
         signature.params.size() == (shows_receiver ? 1 : 0);
}

const Facts& Member::facts() const {
  static const Facts kNone;
  return more != nullptr ? *more : kNone;
}

const Typing& Member::typing() const {
  static const Typing kNone;
  return facts().typing ? *facts().typing : kNone;
}

const Variants& Member::variants() const {
  static const Variants kNone;
  return facts().variants ? *facts().variants : kNone;
}

void Member::set_facts(Facts facts) {
  more = facts == Facts() ? nullptr : std::make_shared<const Facts>(std::move(facts));
}

bool Member::operator==(const Member& other) const {
  return this == &other || (name == other.name && kind == other.kind && form == other.form &&
                            type == other.type && signature == other.signature && number == other.number &&
                            nested == other.nested && (more == other.more || facts() == other.facts()));
}

}  // namespace gitapi::python
