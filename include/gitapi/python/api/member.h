#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/rule_info.h"
#include "gitapi/model/signature.h"
#include "gitapi/python/api/boxed.h"
#include "gitapi/python/api/type.h"

// One name in a module or a class. It holds no position, so that versions and subclasses can share it.
namespace gitapi::python {

struct Member;
struct Namespace;

using SharedMember = std::shared_ptr<const Member>;

// By value. Either may be null.
bool is_equal(const SharedMember& a, const SharedMember& b);
bool is_equal(const std::vector<SharedMember>& a, const std::vector<SharedMember>& b);

// Which facts a reader could tell. One that either side does not know gives no finding.
struct Known {
  bool calls : 1 = false;      // how each parameter is passed, and defaults as source and not as str()
  bool identity : 1 = false;   // `origin`, and that what can be called is no attribute
  bool reach : 1 = false;      // the names that work without being public
  bool inherited : 1 = false;  // the members that come from Python's own classes
  bool marks : 1 = false;      // abstract, read-only, async and deprecated
  bool types : 1 = false;      // annotations, overloads, type parameters and py.typed
  bool traits : 1 = false;     // what sort of class it is, __eq__ and its like, results, constants' values
  bool exports : 1 = false;    // explicit re-exports, and which submodules a package imports
  bool state : 1 = false;      // every instance attribute, and what a __getattr__ serves
  bool wrappers : 1 = false;   // what a decorator does to the parameters
  bool operator==(const Known&) const = default;
};

inline constexpr Known kKnownByImport{true, true, true, true, true};
inline constexpr Known kKnownFromSource{true, true, true, false, true, true, true, true, true, true};
inline constexpr Known kAllKnown{true, true, true, true, true, true, true, true, true, true};

// What both know.
Known operator&(const Known& a, const Known& b);

// The kind of a method.
enum class Binding { kUnknown, kInstance, kClass, kStatic };

// The types of one signature.
struct Annotations {
  std::map<std::string, SharedType, std::less<>> params;  // by name; those of *args and **kwargs too
  SharedType result;                                      // of an `async def`: as written, so once awaited
  std::vector<TypeParameter> type_parameters;             // those that it uses and its class does not bind

  bool operator==(const Annotations& other) const;
};

struct Overload {
  Signature signature;
  Annotations annotations;
  bool operator==(const Overload&) const = default;
};

struct Typing {
  Annotations call;  // of the signature that runs
  std::vector<Overload> overloads;
  // An attribute's annotation, a property's result, what a type alias stands for, or a callable object's
  // class.
  SharedType value;
  SharedType set;  // what a property's own setter takes
  // What a plain `return Box()` or `x = Box()` shows, where no annotation or `Member::type` says it.
  SharedType inferred;

  bool operator==(const Typing& other) const;
};

// What a name is in the branches of an `if` or a `try` that run less often.
struct Variants {
  std::vector<SharedMember> functions;
  std::vector<std::string> classes;  // by implementation
  std::vector<std::string> values;   // of a constant, as in Facts

  bool operator==(const Variants& other) const;
};

// What most members of TensorFlow's goldens lack.
struct Facts {
  enum class Async { kNo, kCoroutine, kGenerator };
  // What a call gives, by its decorators and its `yield`. A context manager is not also `async`.
  enum class Result { kOther, kGenerator, kContextManager, kAsyncContextManager };
  // Whether importing a package makes this submodule its attribute.
  enum class Import { kNo, kSideEffect, kExplicit };

  Known known;
  bool stands_for_class = false;  // a constructor, while it is compared with a function
  bool abstract = false;
  bool read_only = false;
  bool final = false;
  bool required = false;     // a key of a TypedDict
  bool foreign = false;      // defined outside the package
  bool unlisted = false;     // reachable, and not public
  bool unsettled = false;    // it exists, and may be of any kind, as a foreign import or a call's result may
  bool doubtful = false;     // it may not exist at run time, as under TYPE_CHECKING or only in a stub
  bool conditional = false;  // it did not exist on the machine that recorded it
  bool overrides = false;    // it has @override, or calls super() for its own name
  bool decorated = false;    // by something that may change what it takes
  bool forwarded =
      false;  // it only passes *args and **kwargs on, and has their target's signature if that shows
  bool set_by_init = false;  // a constructor may replace the class's value, or always sets the instance's
  Binding binding = Binding::kUnknown;  // as its reader states it
  Async async = Async::kNo;
  Result result = Result::kOther;
  Import import = Import::kNo;
  std::string value;  // of an enum member or a literal constant, spelt as a default is
  std::string deprecated;
  std::string origin;                     // equal for the names of one object, and for no others
  std::string see;                        // the path of its Namespace, where that is not its own name
  std::vector<std::string> old_keywords;  // that a decorator still takes, though the signature lacks them
  Boxed<Typing> typing;
  Boxed<Variants> variants;
  std::string options;           // a proto field's or an enum value's
  std::string unread_signature;  // kept as written where it does not parse
  std::string unknown_of_call;   // what a file says of the signature, and no rule knows
  std::string unknown;           // the same, of the member
  bool operator==(const Facts&) const = default;
};

struct Member {
  // Fields and enum values are those of a proto message.
  enum class Kind : std::uint8_t { kModule, kClass, kCallable, kAttribute, kField, kEnumValue };
  // What an attribute is.
  enum class Form : std::uint8_t {
    kValue,
    kEnumMember,
    kTypeAlias,
    kProperty,           // any descriptor that is read through an instance, and not called
    kClassProperty,      // also read on the class
    kField,              // of a dataclass, a model or a named tuple, or a slot
    kInstanceAttribute,  // a method assigns it to `self`
    kAnnotation,         // the class annotates it, and gives it no value
    kKey,                // of a TypedDict
  };
  std::string name;
  Kind kind = Kind::kAttribute;
  Form form = Form::kValue;
  // The class of an attribute's value, as in a lineage, or "enum Color"; empty where it is not known. For a
  // proto message, a field's declaration or the enum that a value belongs to.
  std::string type;
  // Absent where it is hidden. A default of "..." is not known.
  Boxed<Signature> signature;
  std::optional<int> number;                // of a field; class-style proto goldens do not record it
  std::shared_ptr<const Namespace> nested;  // of a message inside another
  std::shared_ptr<const Facts> more;        // null where it has no facts, since members are many

  const Facts& facts() const;
  void set_facts(Facts facts);
  const Typing& typing() const;
  const Variants& variants() const;
  bool operator==(const Member& other) const;
};

Subject subject_of(const Member& member, bool in_class);

// Calls `visit` with each class whose instances users can get from it.
void for_each_given_class(const Member& member, const std::function<void(std::string_view)>& visit);

// The class itself does not hold it.
bool is_instance_state(const Member& member);

// Read through an instance, whatever implements it.
bool is_property(const Member& member);

// Its `type`, or words for its form: "int", "instance attribute".
std::string_view type_text(const Member& member);

// The kind of a method, where its reader states that or its names suggest it.
Binding binding_of(const Member& method);

// Whether Python fills the first parameter of a method. A module's function never has a receiver.
bool has_receiver(const Member& method);

// No signature, or only what a wrapper shows.
bool has_hidden_signature(const Member& callable, bool in_class);

}  // namespace gitapi::python
