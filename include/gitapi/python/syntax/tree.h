#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

// The syntax tree of Python, from 2.7 to the newest. Nodes are plain values that point into their Tree and
// into the text that was parsed. Names are in NFKC, as Python compares them.
namespace gitapi::python::syntax {

// In bytes of the parsed text.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

// Unlike std::span, it may be a member of its own element.
template <typename T>
class List {
 public:
  List() = default;
  List(const T* first, std::size_t count) : first_(first), count_(count) {}

  const T* begin() const { return first_; }
  const T* end() const { return first_ + count_; }
  std::size_t size() const { return count_; }
  bool empty() const { return count_ == 0; }
  const T& operator[](std::size_t index) const { return first_[index]; }
  const T& front() const { return first_[0]; }
  const T& back() const { return first_[count_ - 1]; }
  bool holds(const T& item) const { return !std::less<>()(&item, begin()) && std::less<>()(&item, end()); }
  List from(std::size_t index) const { return {first_ + index, count_ - index}; }

 private:
  const T* first_ = nullptr;
  std::size_t count_ = 0;
};

struct Parameter;

// All operands are in `items`, so a walk needs to know only the kinds that it cares for.
struct Expr {
  enum class Kind : std::uint8_t {
    kAbsent,     // a part that was left out, such as an annotation or a slice's bound
    kName,       // `text`
    kConstant,   // `text` is None, True, False or ...
    kNumber,     // `text` as written
    kString,     // `text` as written, with quotes and neighbouring literals; see string_value
    kBytes,      // the same
    kFormatted,  // an f-string or t-string: `text` as written; items: the expressions in it
    kAttribute,  // items: value; `text` is the attribute, which ends the span
    kCall,       // items: function, then arguments as written
    kKeyword,    // an argument `text`=value, whose name starts the span; items: value
    kStarred,    // `text` is * or **; items: value
    kSubscript,  // items: value, index; several indices are a kTuple
    kSlice,      // items: lower, upper, step
    kTuple,
    kList,
    kSet,
    kDict,           // items: kPair and kStarred
    kPair,           // items: key, value
    kUnary,          // `text` is not, -, +, ~ or Python 2's backtick; items: operand
    kBinary,         // `text` is the operator; items: all operands of a run of it, as in a | b | c
    kBoolean,        // the same for `and` and `or`
    kCompare,        // items: operand, kOperator, operand, and so on
    kOperator,       // `text`, such as == or "not in"
    kConditional,    // items: value, condition, other value
    kLambda,         // `parameters`; items: body
    kNamed,          // items: name, value, for :=
    kAwait,          // items: value
    kYield,          // `text` is "yield" or "yield from"; items: value, which may be absent
    kComprehension,  // `text` is list, set, dict or generator; items: element or kPair, then each kFor
    kFor,            // `text` is "for" or "async for"; items: target, iterable, then conditions
    kAs,             // in `with` and in patterns; items: value, target
  };

  Kind kind = Kind::kAbsent;
  bool parenthesized = false;
  std::uint16_t height = 0;  // at most kMaxHeight, so a walk may recurse
  int line = 0;              // where it starts
  Span span;                 // without parentheses around it, except a tuple's and a generator's
  std::string_view text;
  List<Expr> items;
  List<Parameter> parameters;

  explicit operator bool() const { return kind != Kind::kAbsent; }
  bool is(Kind other) const { return kind == other; }
  bool is_name(std::string_view name) const { return kind == Kind::kName && text == name; }
  const Expr& operator[](std::size_t index) const { return items[index]; }
};

struct Parameter {
  enum class Kind : std::uint8_t { kPositionalOnly, kPositional, kVarargs, kKeywordOnly, kKwargs };
  Kind kind = Kind::kPositional;
  int line = 0;
  Span span;              // of the name
  std::string_view name;  // for Python 2's `def f((a, b))`, the tuple as written
  Expr annotation;        // a type parameter's bound or constraints
  Expr default_value;
};

// One name of an import.
struct Alias {
  std::string_view name;  // dotted, or *
  std::string_view as;    // empty where there is none
  int line = 0;
  Span span;  // of both
  Span name_span;
};

struct Stmt;

// One header of a compound statement, with its block.
struct Clause {
  enum class Kind : std::uint8_t {
    kIf,      // also elif; `value` is the condition
    kWhile,   // `value` is the condition
    kFor,     // `target` in `value`
    kWith,    // `value` is a kTuple of the managers, each a kAs where it has a target
    kTry,     // has only a body, as do kElse and kFinally
    kExcept,  // `value` as `target`; either may be absent
    kCase,    // `target` is the pattern, parsed as an expression with kAs, and `value` the guard
    kElse,
    kFinally,
  };
  Kind kind = Kind::kElse;
  int line = 0;
  Expr target;
  Expr value;
  List<Stmt> body;
};

// An attribute that a function's own statements set on its first parameter, or only annotate.
struct Store {
  std::string_view name;
  int line = 0;
  Expr annotation;
  Expr value;  // absent where the attribute gets only a part of one, as in a tuple, `for` or `with`
  bool in_block = false;  // so it may not run
};

// All that parse_body needs, besides the text.
struct BodyPlace {
  Span span;  // from after the header's colon
  int line = 0;
  int indent = 0;  // of the header
  bool is_async = false;
};

// A function or a class.
struct Definition {
  std::string_view name;
  Span name_span;
  List<Expr> decorators;
  List<Parameter> type_parameters;  // T is kPositional, *Ts kVarargs and **P kKwargs
  List<Parameter> parameters;
  Expr returns;
  List<Expr> bases;  // as a call's arguments, with kKeyword for `metaclass=`
  List<Stmt> body;   // empty where it was skipped

  // Of a function, and the same whether or not its body was skipped:
  BodyPlace place;
  List<Store> stores;
  int statements = 0;    // those of the body itself, not of its blocks, without a docstring
  bool is_stub = false;  // it does nothing, or little but raise
  bool yields = false;   // so it is a generator
  bool defines = false;  // it holds a function or a class. Such a body is never skipped
};

struct Stmt {
  enum class Kind : std::uint8_t {
    kExpr,        // `value`
    kAssign,      // each of `operands` = `value`
    kAugmented,   // operands[0] `text` `value`, where `text` is such as +=
    kAnnotated,   // operands[0]: operands[1] = `value`, which may be absent
    kTypeAlias,   // type NAME[...] = `value`; `definition` has the name and the type parameters
    kImport,      // `aliases`
    kImportFrom,  // from `level` dots and `text`, which may be empty, import `aliases`
    kFunction,    // `definition`
    kClass,       // `definition`
    kIf,          // these five have `clauses`
    kWhile,
    kFor,
    kWith,
    kTry,
    kMatch,   // `value`, and a clause for each case
    kReturn,  // `value`, which may be absent
    kRaise,   // these six have `operands`
    kDelete,
    kAssert,
    kGlobal,
    kNonlocal,
    kPrint,  // Python 2's print and exec; `text` says which
    kPass,
    kBreak,
    kContinue,
  };

  Kind kind = Kind::kPass;
  bool is_async = false;
  bool is_lazy = false;  // an import
  int line = 0;          // of its first word, below any decorators
  int level = 0;
  Span span;  // from that word, without a comment or line end behind it
  std::string_view text;
  Span text_span;  // of an import's dots and module
  Expr value;
  List<Expr> operands;
  List<Alias> aliases;
  List<Clause> clauses;
  const Definition* definition = nullptr;

  bool is(Kind other) const { return kind == other; }
};

}  // namespace gitapi::python::syntax
