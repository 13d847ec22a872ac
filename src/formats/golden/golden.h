#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/python/boxed.h"
#include "gitapi/formats/python/file_name.h"
#include "gitapi/model/signature.h"
#include "gitapi/model/surface.h"

// The Python API, as a golden records it.
namespace gitapi::formats::python {

// The generated wrapper of the op that its last part names.
bool is_raw_op(std::string_view symbol);

struct Golden;

// The kind of a method.
enum class Binding { kUnknown, kInstance, kClass, kStatic };

// What most members of most goldens lack. `gitapi record` knows the most.
struct Facts {
  enum class Async { kNo, kCoroutine, kGenerator };
  bool recorded = false;          // so the others, and how each parameter is passed, are known
  bool stands_for_class = false;  // a constructor, while it is compared with a function
  bool abstract = false;
  bool read_only = false;
  bool foreign = false;                 // defined outside the package
  bool unlisted = false;                // reachable, and not public
  Binding binding = Binding::kUnknown;  // as the golden states it
  Async async = Async::kNo;
  std::string value;  // of an enum member
  std::string deprecated;
  std::string origin;        // equal for the names of one object, and for no others
  std::string see;           // the path of its golden, where that is not its own name
  std::string options;       // a field's or an enum value's
  std::string bad_argspec;   // kept as written where it does not parse
  std::string unknown_keys;  // of its argspec
  std::string unknown;       // fields that the schema lacks
  bool operator==(const Facts&) const = default;
};

// A recording's types for what the class itself does not hold.
inline constexpr std::string_view kInstanceAttribute = "instance attribute";
inline constexpr std::string_view kAnnotation = "annotation";
inline constexpr std::string_view kDeclaredField = "field";
inline bool is_instance_state(std::string_view type) {
  return type == kInstanceAttribute || type == kAnnotation || type == kDeclaredField;
}

struct Member {
  enum class Kind { kModule, kClass, kCallable, kAttribute, kField, kEnumValue };
  std::string name;
  Kind kind = Kind::kAttribute;
  // An attribute's type, a field's declaration, or the enum that a value belongs to.
  std::string type;
  // Absent for native callables. A default is str() of the value, so None and "None" look alike.
  Boxed<Signature> signature;
  std::optional<int> number;  // class-style proto goldens do not record it
  std::shared_ptr<const Golden> nested;
  std::shared_ptr<const Facts> known;  // null where it has none, since members are many

  const Facts& facts() const;
  void set_facts(Facts facts);
  bool operator==(const Member& other) const;
};

// The kind of a method, where its golden states that or its names suggest it.
Binding binding_of(const Member& method);

// Whether Python fills the first parameter of a method. A module's function never has a receiver.
bool has_receiver(const Member& method);

// No argspec, or only what a wrapper shows.
bool has_hidden_signature(const Member& callable, bool in_class);

// Members are shared between files, since subclasses and versions repeat nearly all of them.
struct PlacedMember {
  std::shared_ptr<const Member> member;
  int line = 1;
};

struct Golden {
  enum class Body { kModule, kClass, kMessage };
  std::string path;
  Body body = Body::kModule;
  int line = 1;
  std::vector<std::string> lineage;   // the implementation class, then its bases
  std::vector<PlacedMember> members;  // sorted by name
  bool class_style = false;           // a message recorded as its generated Python class
  bool deprecated = false;            // of a message
  std::string unknown;
  bool recorded = false;                       // by `gitapi record`
  bool unlisted = false;                       // of a class that has no public name
  std::vector<PlacedMember> unlisted_members;  // sorted, and not among `members`

  const PlacedMember* find(std::string_view name) const;
  const PlacedMember* find_reachable(std::string_view name) const;
  // __init__, unless only __new__ shows how the class is called.
  const PlacedMember* constructor() const;
  std::string_view implementation() const { return lineage.empty() ? std::string_view() : lineage.front(); }
};

void sort_members(Golden& golden);

extern const FileType kGoldenType;

struct GoldenFile : ApiFile {
  GoldenFile() { type = &kGoldenType; }
  std::vector<std::string_view> names() const override { return {golden.path}; }
  bool is_recorded() const override { return golden.recorded; }
  // Unless it is recorded, it shares its members with other files, and weighs little more than its list of
  // them.
  std::size_t weight(std::size_t bytes) const override {
    return sizeof(Golden) + (golden.recorded ? 4 * bytes : bytes / 4);
  }

  Golden golden;
};
using LoadedGolden = Loaded<GoldenFile>;

}  // namespace gitapi::formats::python
