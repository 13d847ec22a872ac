#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <tuple>
#include <vector>

#include "gitapi/python/syntax/parse.h"
#include "python/syntax/lexer.h"

namespace gitapi::python::syntax {

// How tightly an expression binds.
// clang-format off
enum class Level : std::uint8_t {
  kNamed, kConditional, kOr, kAnd, kNot, kComparison, kBar, kCaret, kAmpersand, kShift, kSum, kProduct, kUnary,
  kPower, kAwait, kAtom,
};
// clang-format on

inline Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }
Level level_of_operator(std::string_view text);
bool starts_atom(Tok kind);

// Recursive descent, for the union of all versions' grammars. It throws SyntaxError.
class Parser {
 public:
  Parser(std::string_view text, Lexer lexer, Bodies bodies, std::pmr::memory_resource& arena);

  List<Stmt> module();
  List<Stmt> function_body(const BodyPlace& place);
  List<Stmt> lone_expression();

 private:
  // Counts one level of recursion.
  class Nested {
   public:
    explicit Nested(Parser& parser);
    Nested(const Nested&) = delete;
    ~Nested() { --depth_; }

   private:
    int& depth_;
  };

  // parser.cc: tokens and nodes.
  bool at(Tok kind) const { return token_.kind == kind; }
  bool at_word(std::string_view word) const { return at(Tok::kName) && token_.text == word; }
  Token peek() const { return Lexer(lexer_).next(); }
  Token take();
  bool accept(Tok kind);
  void expect(Tok kind, std::string_view what);
  void close(Tok kind, const Token& opening);
  [[noreturn]] void fail(std::string_view expected) const;
  void jump(Lexer lexer);
  std::string_view take_name();
  std::string_view keep_text(std::string_view text);
  std::uint32_t offset(const char* at) const { return static_cast<std::uint32_t>(at - text_.data()); }
  Span span_from(const Token& first) const { return {offset(first.text.data()), offset(taken_end_)}; }
  // Its items are those pushed since `mark`.
  Expr make(Expr::Kind kind, const Token& first, std::size_t mark, std::string_view text = {});
  Expr wrap(Expr::Kind kind, const Token& first, const Expr& operand, std::string_view text = {});
  void raise_height(Expr& parent, const Expr& child) const;

  // Lists grow on a stack, and move to the arena when they are whole.
  template <typename T>
  std::vector<T>& stack() {
    return std::get<std::vector<T>>(stacks_);
  }
  template <typename T>
  std::size_t push(const T& node) {
    stack<T>().push_back(node);
    return stack<T>().size() - 1;
  }
  template <typename T>
  List<T> keep(std::size_t mark) {
    const std::size_t count = stack<T>().size() - mark;
    if (count == 0) return {};
    T* first = static_cast<T*>(arena_.allocate(count * sizeof(T), alignof(T)));
    std::uninitialized_copy_n(stack<T>().data() + mark, count, first);
    stack<T>().resize(mark);
    return {first, count};
  }
  std::size_t mark() { return stack<Expr>().size(); }

  // expressions.cc
  bool at_expression() const;
  Expr expression(Level least = Level::kConditional);
  Expr element(Level least = Level::kNamed);
  Expr expressions(Level least = Level::kConditional);
  Expr expressions_or_yield();
  Expr operand(Level least);
  Expr infix(const Token& first, const Expr& left, Level level);
  Expr comparison_operator();
  Expr lambda(Level body);
  bool at_await() const;

  // atoms.cc
  Expr primary();
  Expr atom();
  Expr strings();
  Expr field(const Cursor& code);
  Expr in_parentheses();
  Expr display(Tok closing);
  Expr rest_of_display(Expr::Kind kind, const Token& opening, std::size_t from, Tok closing);
  Expr entry();
  bool at_comprehension() const;
  void push_loops(Tok closing);
  void push_arguments();
  Expr index();
  Expr slice();

  // statements.cc
  void push_simple_line();
  Stmt simple_statement();
  Stmt keyword_statement(Stmt::Kind kind);
  Stmt assignment();
  bool at_print() const;
  Stmt import();
  Alias alias();
  std::string_view dotted();

  // blocks.cc
  List<Stmt> lines(int indent);
  int open_block(int header_indent);
  List<Stmt> block(int header_indent);
  void push_statement();
  Stmt compound(Stmt::Kind kind, int indent);
  Clause clause(int indent);
  Expr managers();
  bool at_match() const;
  Stmt match(int indent);

  // definitions.cc
  Stmt definition(int indent);
  Stmt type_alias();
  void name_definition(Definition& definition);
  List<Parameter> parameters(Tok closing);
  Parameter parameter(Parameter::Kind kind, bool may_annotate);
  void read_function_body(Definition& function);
  bool skip_function_body(Definition& function, std::string_view receiver);

  std::string_view text_;
  Lexer lexer_;
  Token token_;
  const char* taken_end_;  // of the last token that is no line end
  Bodies bodies_;
  std::pmr::memory_resource& arena_;
  std::tuple<std::vector<Expr>, std::vector<Stmt>, std::vector<Clause>, std::vector<Parameter>,
             std::vector<Alias>, std::vector<Store>, std::vector<Definition>>
      stacks_;
  int depth_ = 0;
  int expressions_ = 0;
  bool in_async_ = false;
  bool yields_ = false;  // the function so far
  bool in_pattern_ = false;
  bool takes_as_ = false;  // in a pattern, or in the header of `with`
};

}  // namespace gitapi::python::syntax
