#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "impact/uses/scan.h"
#include "impact/uses/scope.h"

// Tells where the code already expects that a use may fail, as code for two versions of a library does.
namespace gitapi::impact {

// A construct that decides whether a use runs.
struct Context {
  enum class Kind { kTest, kTry, kFunction, kAnnotation };
  // What a condition asks.
  struct Test {
    Guard guard;
    std::vector<std::string> probed;  // by hasattr
  };
  Kind kind = Kind::kFunction;
  Context* outer = nullptr;
  bool is_fallback = false;  // an `else` or a handler
  const Expr* test = nullptr;
  const Stmt* attempt = nullptr;
  bool tries_library = false;  // its condition or its `try` uses the library
  std::optional<Test> asked;
};

class Guards {
 public:
  explicit Guards(const NameSet& roots) : roots_(roots), aliases_(roots) {}

  void note_import(std::string_view name) { aliases_.emplace(name); }
  void note_assignment(const Expr& target, const Expr& value);

  // Whether the library's version decides that the code runs.
  bool is_decided_by_version(Context* context);
  static bool handles_import(const Context* context);
  Guard guard_of(const ScannedUse& use, Context* context, const Terms& terms);

 private:
  const Context::Test& read(Context& context);
  bool reads_version(const Expr& expr) const;
  bool is_version(const Expr& expr) const;

  const NameSet& roots_;
  NameSet aliases_;  // the names that imports take from the library
  NameSet flags_;    // those that were computed from its version
};

}  // namespace gitapi::impact
