#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The Python API, as a golden records it.
namespace gitapi {

struct Parameter {
  std::string name;
  std::optional<std::string> default_value;  // str() of the value: None and "None" look alike
  bool operator==(const Parameter&) const = default;
};

struct Signature {
  std::vector<Parameter> params;  // the receiver included
  std::string varargs;            // names; empty where there is none
  std::string kwargs;
  bool operator==(const Signature&) const = default;

  // Whether the first parameter is `self` or `cls`.
  bool has_receiver() const;
};

// "(x, y, name=None)"
std::string to_python(const Signature& signature, bool skip_receiver);

struct Golden;

struct Member {
  enum class Kind { kModule, kClass, kCallable, kAttribute, kField, kEnumValue };
  std::string name;
  Kind kind = Kind::kAttribute;
  // An attribute's type, a field's declaration, or the enum that a value belongs to.
  std::string type;
  std::optional<Signature> signature;  // absent for native callables
  std::string bad_argspec;             // kept as written where it does not parse
  std::optional<int> number;           // class-style proto goldens do not record it
  std::string options;                 // a field's or an enum value's
  std::shared_ptr<const Golden> nested;
  std::string unknown;  // fields that the schema lacks
};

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
  std::string unknown;

  const PlacedMember* find(std::string_view name) const;
  std::string_view implementation() const { return lineage.empty() ? std::string_view() : lineage.front(); }
};

void sort_members(Golden& golden);

}  // namespace gitapi
