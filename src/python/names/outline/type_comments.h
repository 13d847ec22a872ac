#pragma once

#include <cstdint>

#include "python/names/outline/scope.h"

namespace gitapi::python::names {

// Reads `# type:` comments as the annotations that they stand for. The piece owns what it gives. A comment
// that does not parse, or does not fit its function, says nothing.
class TypeComments {
 public:
  explicit TypeComments(Piece& piece);

  // Of an assignment. Null where it has none.
  const Expr* annotation_of(const Stmt& assignment);
  // The `def` with annotations on its parameters, its result and its stores. The same one where it has no
  // such comment.
  const Stmt& annotated(const Stmt& function);
  // Of the comments that were read since the last call.
  std::uint64_t take_digest();

 private:
  std::string_view comment_at(std::size_t at, std::string_view skipped) const;
  std::string_view comment_behind(const Expr& value, std::string_view skipped) const;
  Expr parsed(std::string text);
  void read_signature(syntax::Definition& function, std::vector<syntax::Parameter>& parameters);

  Piece& piece_;
  bool has_any_;
  std::uint64_t digest_ = 0;
};

}  // namespace gitapi::python::names
