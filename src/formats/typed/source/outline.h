#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The declarations of one Kotlin or C# file, without bodies, and with every name as it is written.
namespace gitapi::formats::typed::source {

enum Mark : unsigned {
  kUnseen = 1U << 0,  // private or internal
  kOverrides = 1U << 1,
  kWithBody = 1U << 2,
  kSealed = 1U << 3,
  kAbstract = 1U << 4,
  kInterface = 1U << 5,
  kValueType = 1U << 6,  // a struct or an enum of C#
  kSplit = 1U << 7,      // partial, expect or actual, so another file may have more of it
  kActual = 1U << 8,
  kCompanion = 1U << 9,
  kUnclear = 1U << 10,  // `#if` cuts through it
  kStatic = 1U << 11,
  kProtected = 1U << 12,
  kReified = 1U << 13,  // every call is inlined
};

struct Annotation {
  std::string name;
  std::string arguments;  // with their brackets
};

struct DeclaredParam {
  std::string name;  // empty for a receiver
  std::string type;
  bool has_default = false;
};

struct Declared {
  enum class Form { kType, kFunction, kProperty, kConstructor };  // fields and enum entries are properties
  Form form = Form::kType;
  std::string name;
  std::string space;  // the package or namespace, for what lies in no type
  int line = 1;
  unsigned marks = 0;
  std::size_t arity = 0;  // of its type parameters
  std::vector<Annotation> annotations;
  std::vector<std::string> bases;
  std::vector<std::string> value_type_parameters;  // those under `where T : struct`
  std::vector<DeclaredParam> params;               // any receiver comes first
  std::vector<Declared> members;
  const Declared* outer = nullptr;

  bool is(unsigned any_of) const { return (marks & any_of) != 0; }
  // By the last part of its name. Null where there is none.
  const Annotation* annotation(std::string_view simple_name) const;
};

// Its declarations point at each other, so it stays where it was made.
class Outline {
 public:
  using Entry = std::pair<std::string, const Declared*>;

  // `is_whole` is false where brackets or quotes do not add up. Such a file declares nothing.
  Outline(std::vector<Declared> declarations, std::vector<std::string> imports, bool is_whole);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  // Every type, and all else that lies in no type, sorted by dotted name.
  const std::vector<Entry>& index() const { return index_; }
  const std::vector<std::string>& imports() const { return imports_; }  // "a.B", or "a.*" for a whole package

  bool is_whole() const { return is_whole_; }

 private:
  void enter(Declared& declared, const std::string& space);

  std::vector<Declared> declarations_;
  std::vector<std::string> imports_;
  std::vector<Entry> index_;
  bool is_whole_;
};

// Neither throws, and both take time in proportion to the text.
std::shared_ptr<const Outline> outline_kotlin(std::string_view bytes);
std::shared_ptr<const Outline> outline_csharp(std::string_view bytes);

// The strings of its first argument that has any, joined.
std::string first_text_of(const Annotation& annotation);

}  // namespace gitapi::formats::typed::source
