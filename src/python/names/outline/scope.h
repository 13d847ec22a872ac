#pragma once

#include <cstdint>
#include <forward_list>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/python/names/expressions.h"

// What an outline is made of.
namespace gitapi::python::names {

// Statements that bind no one name go under these.
inline constexpr std::string_view kStarName = "*";
inline constexpr std::string_view kAnyName = "?";      // such as `globals()[name] = value`
inline constexpr std::string_view kWarningName = "!";  // a call that may warn whenever the module is imported

// "Cart@2" is only the second binding of Cart, which gives a definition in another branch a name.
inline constexpr char kBindingMark = '@';

inline std::uint64_t mix(std::uint64_t digest, std::uint64_t more) {
  digest = (digest ^ more) * 0x9E3779B97F4A7C15U;
  return (digest ^ (digest >> 29)) + 1;
}
inline std::uint64_t mix(std::uint64_t digest, std::string_view text) {
  return mix(digest, std::hash<std::string_view>()(text));
}

// The conditions that a statement stands under.
struct Branch {
  std::uint16_t block = 0;    // numbered within its piece; 0 where it always runs
  bool typing_only = false;   // under TYPE_CHECKING
  bool runtime_only = false;  // under the opposite
  bool unlikely = false;      // a fallback, or for another platform
  bool outdated = false;      // for an older Python
  bool in_loop = false;
  bool in_try = false;     // in any of its blocks
  bool by_chance = false;  // nothing tells whether the condition holds
};

// What few bodies add to their function's header.
struct BodyFacts {
  List<Stmt> body;                // only of an attribute hook or what may be a wrapper, which are read whole
  const Expr* warning = nullptr;  // a call that may warn of a deprecation whenever it runs
  std::vector<syntax::Store> stores;      // through setattr() or an inner function, or on what __new__ makes
  std::vector<std::string_view> helpers;  // the functions that a constructor calls with its receiver first
  bool stores_any = false;                // a constructor sets attributes whose names it computes
  bool calls_base = false;                // for the method of the same name
};

struct Piece;
struct Scope;

// One statement's effect on one name.
struct NameBinding {
  enum class Kind : std::uint8_t {
    kFunction,
    kClass,
    kAssignment,   // `value` is null where the name gets only a part of one
    kDeclaration,  // an annotation alone
    kTypeAlias,
    kImport,
    kTemporary,  // the target of a `for` or `with`, or a name that a function declares global
    kDeletion,
    kMutation,    // `x += value` or `x.extend(value)`, where `word` is the operator or the method
    kAttachment,  // `x.word = value`; `word` is empty where it is computed
  };
  std::string_view name;
  std::string_view word;
  Kind kind = Kind::kAssignment;
  std::uint8_t depth = 0;  // how many classes it lies in
  Branch branch;
  int line = 0;
  std::uint32_t order = 0;   // among all the bindings of its outline
  std::uint64_t digest = 0;  // of all that may be read of it, apart from a class's members
  const Piece* piece = nullptr;
  const Stmt* stmt = nullptr;
  const Expr* value = nullptr;
  const Expr* annotation = nullptr;
  const syntax::Alias* alias = nullptr;
  const BodyFacts* facts = nullptr;
  const Scope* members = nullptr;  // of a class

  bool is(Kind other) const { return kind == other; }
  // Whether it gives the name a value, or claims that it has one.
  bool binds() const { return kind < Kind::kDeletion; }
  bool assigns_none() const {
    return is(Kind::kAssignment) && value != nullptr && is_constant(*value, "None");
  }
  const syntax::Definition& definition() const { return *stmt->definition; }
  // Of a function. It is empty where the outline has not kept it.
  List<Stmt> body() const {
    return facts != nullptr && !definition().defines ? facts->body : definition().body;
  }
};

using BindingKind = NameBinding::Kind;
using Bindings = std::span<const NameBinding>;

// A run of whole statements of a module, or of whole methods of a class. Versions of a file share it.
struct Piece {
  std::string text;
  List<Stmt> statements;
  std::vector<std::shared_ptr<const void>> nodes;
  std::forward_list<BodyFacts> facts;
  std::vector<NameBinding> bindings;  // in order, with a class's members behind it
  std::uint64_t digest = 0;
  int lines = 0;
  bool is_parsed = false;
  bool ends_in_class = false;  // so that a piece of methods may follow
  bool is_modern = false;      // it rules out Python 2's implicit relative imports
  // Sorted. They take all bodies to be parsed, and are asked for only in a package's own file.
  mutable std::vector<std::string> used_names;
  mutable std::once_flag has_used_names;
};

// The body of a module or a class.
struct Scope {
  std::vector<NameBinding> bindings;  // by name, and then in order
  std::vector<std::unique_ptr<Scope>> classes;
  std::uint64_t digest = 0;        // of its own bindings, in order
  std::uint64_t whole_digest = 0;  // with those of its classes

  Bindings find(std::string_view name) const;
  // One span for each name.
  std::vector<Bindings> groups() const;
};

// The class that a name stands for, where several branches define one. Null where none does.
const NameBinding* class_among(Bindings bindings);

// Whether it takes `*args, **kwargs`, after at most one parameter, which may be a receiver.
bool takes_only_stars(const syntax::Definition& function);

// Calls `visit` with each attribute that the function sets on its first parameter.
void for_each_store(const NameBinding& function, const std::function<void(const syntax::Store&)>& visit);

}  // namespace gitapi::python::names
