#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "gitapi/model/api_file.h"
#include "gitapi/python/syntax/tree.h"

namespace gitapi::python::syntax {

// Brackets, blocks and operators that nest deeper are refused. CPython stops at 200 brackets and 100 blocks.
inline constexpr int kMaxDepth = 200;
// The same for chains such as a.b().c(), which the parser reads in a loop.
inline constexpr int kMaxHeight = 1000;
// It bounds the memory of one tree. Real code has one expression in ten bytes.
inline constexpr int kMaxExpressions = 4'000'000;

// Owns the nodes, and borrows the text. With an error, it has no statements.
struct Tree {
  List<Stmt> body;
  std::optional<Problem> error;
  std::shared_ptr<const void> nodes;
};

// In a body that is skipped, only errors in strings, brackets and indentation are found.
enum class Bodies { kSkip, kParse };

// `text` is from `decode`. Bad content never throws.
Tree parse(std::string_view text, Bodies bodies);

// The whole body of a function in that same text, with the same lines and spans.
Tree parse_body(std::string_view text, const BodyPlace& place);

// For an annotation in quotes. It gives one kExpr.
Tree parse_expression(std::string_view text);

}  // namespace gitapi::python::syntax
