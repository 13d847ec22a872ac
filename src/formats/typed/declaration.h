#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/levels.h"

// Types and members of a compiled language, as far as Kotlin's and .NET's API files show them.
namespace gitapi::formats::typed {

// Who uses a declaration, and so whom an edit can break.
enum Users : unsigned { kNobody = 0, kBinaries = 1, kSource = 2, kSubclasses = 4 };
inline constexpr unsigned kCallers = kBinaries | kSource;

enum Trait : unsigned {
  kStatic = 1U << 0,
  kFinal = 1U << 1,  // final, sealed, or a read-only field
  kAbstract = 1U << 2,
  kVirtual = 1U << 3,
  kOverride = 1U << 4,
  kRequired = 1U << 5,
  kProtected = 1U << 6,
  kHidden = 1U << 7,  // binaries link to it, and source may not see it
  kInterface = 1U << 8,
  kAnnotation = 1U << 9,
  kSuspend = 1U << 10,
  kComposable = 1U << 11,
  kHasDefaults = 1U << 12,   // some parameter is optional, and the file does not say which
  kHasBody = 1U << 13,       // an interface's method with a body in another class
  kGenerated = 1U << 14,     // the compiler writes it because of another declaration
  kFreestanding = 1U << 15,  // source calls it without naming its type
  kMutable = 1U << 16,       // a property with a setter
  kInitOnly = 1U << 17,      // that setter works only during construction
  kAnnotated = 1U << 18,     // its reference types all say whether they may be null
  kContainer = 1U << 19,     // a type that source never names, so its members are reported instead
  kUnlisted = 1U << 20,      // a type that has members in the file, and no line of its own
  kByReference = 1U << 21,   // it returns a reference
  kOblivious = 1U << 22,     // its file is annotated, and it is not
  kOperator = 1U << 23,      // no call names its parameters
  kSealed = 1U << 24,        // only its own module extends it
  kVolatile = 1U << 25,
  kOpaque = 1U << 26,  // a platform's type whose supertypes are known, and whose members are not
  kDeprecated = 1U << 27,
};

// How far a line has come towards a release. It rises.
enum class Status { kCancelled, kExperimental, kUnshipped, kShipped };

struct Place {
  std::string_view file;
  int line = 1;
};

struct Declaration {
  std::string symbol;
  std::string key;  // what the linker goes by: a type's is unique in its API, a member's in its type
  std::string_view text;
  Place place;
  unsigned traits = 0;
  unsigned users = kCallers;
  Status status = Status::kShipped;
  Stability stability = Stability::kStable;
  // These three are empty where the format lacks them.
  std::vector<std::string_view> annotations;
  std::vector<std::string_view> keywords;  // such as `infix`, which only source sees
  std::vector<std::string> bounds;         // one for each type parameter, after any variance

  bool is(unsigned any_of) const { return (traits & any_of) != 0; }
};

struct TypeName {
  std::string key;             // names types by their keys
  std::string text;            // as source would write it, with whole names
  std::string arguments;       // those that the key erases, where the file has them
  bool is_unresolved = false;  // the file's writer could not name it
};

struct Param {
  std::string name;  // empty where the file has none
  TypeName type;
  std::optional<std::string> default_value;
  std::vector<std::string_view> marks;  // such as `this` and `params`, which only source sees
  bool is_value = false;                // what a setter stores
};

enum class Sort { kConstructor, kMethod, kFunction, kProperty, kField, kConstant, kEnumValue };

// A property is one member for each accessor, since each links, and so breaks, by itself.
struct Member : Declaration {
  Sort sort = Sort::kMethod;
  bool is_setter = false;
  std::string name;         // the last part of its symbol
  std::string source_name;  // `size` for getSize and setSize
  std::string type_parameters;
  std::vector<Param> params;
  TypeName result;
  std::string value;
  std::size_t receivers = 0;  // leading parameters that source writes before the name
  std::string thrown;
  std::string property_type;  // for a setter whose own line has none
  std::string_view doubt;     // why the file cannot tell whether anybody can use it

  bool is_attribute() const { return sort >= Sort::kProperty; }
};

// A method that the compiler adds on behalf of a member, and that other compiled code links to.
struct EntryPoint {
  enum class Purpose { kDefaults, kBody };
  Purpose purpose = Purpose::kDefaults;
  bool is_outside = false;  // it lies in a helper class
  Member served;            // with the entry point's own place
};

struct Type : Declaration {
  std::string_view noun;  // "class", "interface"
  std::string type_parameters;
  std::vector<std::string> supertypes;                        // keys
  std::vector<std::vector<std::string>> supertype_arguments;  // by supertype, where keys have type variables
  std::vector<Member> members;                                // sorted by key
  std::vector<EntryPoint> entry_points;

  void sort_members();
  // Of sorted members, those whose line is there twice.
  void drop_repeats();
  const Member* find(std::string_view member_key) const;
  std::span<const Member> starting_with(std::string_view key_prefix) const;
  std::span<const Member> constructors() const { return starting_with("<init>"); }
};

// "<K, V>" has two.
std::size_t count_type_parameters(std::string_view list);

}  // namespace gitapi::formats::typed
