#include "gitapi/python/syntax/spelling.h"

#include "gitapi/model/text.h"
#include "python/syntax/parser.h"

namespace gitapi::python::syntax {
namespace {

Level level_of(const Expr& expr) {
  switch (expr.kind) {
    // clang-format off
    case Expr::Kind::kLambda: case Expr::Kind::kConditional: return Level::kConditional;
    case Expr::Kind::kNamed: case Expr::Kind::kYield: return Level::kNamed;
    case Expr::Kind::kBinary: case Expr::Kind::kBoolean: return level_of_operator(expr.text);
    case Expr::Kind::kUnary: return expr.text == "not" ? Level::kNot : Level::kUnary;
    case Expr::Kind::kCompare: return Level::kComparison;
    case Expr::Kind::kAwait: return Level::kAwait;
    default: return Level::kAtom;
      // clang-format on
  }
}

class Speller {
 public:
  std::string text;

  void write(const Expr& expr, Level least = Level::kConditional) {
    const bool needs_parentheses = level_of(expr) < least;
    if (needs_parentheses) text += '(';
    write_bare(expr);
    if (needs_parentheses) text += ')';
  }

 private:
  void add(std::string_view before, const Expr& expr, Level least = Level::kConditional) {
    text += before;
    write(expr, least);
  }

  void add_all(List<Expr> items, std::string_view between, Level least = Level::kConditional) {
    for (const Expr& item : items) add(&item == items.begin() ? "" : between, item, least);
  }

  void enclose(std::string_view opening, List<Expr> items, std::string_view between,
               std::string_view closing) {
    text += opening;
    add_all(items, between);
    text += closing;
  }

  void write_operators(const Expr& expr) {
    const Level level = level_of(expr);
    const bool is_power = level == Level::kPower;
    write(expr[0], is_power ? Level::kAwait : level);
    for (const Expr& item : expr.items.from(1)) {
      (text += ' ') += expr.text;
      add(" ", item, is_power ? Level::kUnary : tighter(level));
    }
  }

  void write_lambda(const Expr& expr) {
    using Kind = Parameter::Kind;
    text += "lambda";
    Kind last = Kind::kPositional;
    for (const Parameter& parameter : expr.parameters) {
      if (last == Kind::kPositionalOnly && parameter.kind != last) text += ", /";
      text += &parameter == expr.parameters.begin() ? " " : ", ";
      if (parameter.kind == Kind::kKeywordOnly && last < Kind::kVarargs) text += "*, ";
      text += parameter.kind == Kind::kVarargs ? "*" : parameter.kind == Kind::kKwargs ? "**" : "";
      text += parameter.name;
      if (parameter.default_value) add("=", parameter.default_value);
      last = parameter.kind;
    }
    add(last == Kind::kPositionalOnly ? ", /: " : ": ", expr[0]);
  }

  void write_subscript(const Expr& expr) {
    write(expr[0], Level::kAtom);
    const Expr& index = expr[1];
    if (index.is(Expr::Kind::kTuple) && !index.items.empty()) {
      enclose("[", index.items, ", ", index.items.size() == 1 ? ",]" : "]");
    } else {
      enclose("[", expr.items.from(1), "", "]");
    }
  }

  void write_bare(const Expr& expr) {
    using Kind = Expr::Kind;
    switch (expr.kind) {
      case Kind::kAbsent:
      case Kind::kName:
      case Kind::kConstant:
      case Kind::kOperator:
        text += expr.text;
        return;
      case Kind::kNumber:
        text += replaced(expr.text, "_", "");
        return;
      case Kind::kFormatted:
        text += 'f';
        [[fallthrough]];
      case Kind::kString:
      case Kind::kBytes:
        text += string_literal(string_value(expr), expr.is(Kind::kBytes));
        return;
      case Kind::kAttribute:
        write(expr[0], Level::kAtom);
        (text += expr[0].is(Kind::kNumber) ? " ." : ".") += expr.text;
        return;
      case Kind::kCall:
        write(expr[0], Level::kAtom);
        return enclose("(", expr.items.from(1), ", ", ")");
      case Kind::kKeyword:
        text += expr.text;
        return add("=", expr[0]);
      case Kind::kStarred:
        return add(expr.text, expr[0], Level::kBar);
      case Kind::kSubscript:
        return write_subscript(expr);
      case Kind::kSlice:
        return add_all({expr.items.begin(), expr[2] ? 3U : 2U}, ":");
      case Kind::kTuple:
        return enclose("(", expr.items, ", ", expr.items.size() == 1 ? ",)" : ")");
      case Kind::kList:
        return enclose("[", expr.items, ", ", "]");
      case Kind::kSet:
      case Kind::kDict:
        return enclose("{", expr.items, ", ", "}");
      case Kind::kPair:
        return add_all(expr.items, ": ");
      case Kind::kUnary:
        if (expr.text == "`") return enclose("repr(", expr.items, "", ")");
        return add(expr.text == "not" ? "not " : expr.text, expr[0], level_of(expr));
      case Kind::kBinary:
      case Kind::kBoolean:
        return write_operators(expr);
      case Kind::kCompare:
        return add_all(expr.items, " ", Level::kBar);
      case Kind::kConditional:
        write(expr[0], Level::kOr);
        add(" if ", expr[1], Level::kOr);
        return add(" else ", expr[2]);
      case Kind::kLambda:
        return write_lambda(expr);
      case Kind::kNamed:
        return add_all(expr.items, " := ");
      case Kind::kAwait:
        return add("await ", expr[0], Level::kAtom);
      case Kind::kYield:
        text += expr.text;
        return add(expr[0] ? " " : "", expr[0]);
      case Kind::kComprehension:
        if (expr.text == "generator") return enclose("(", expr.items, " ", ")");
        return expr.text == "list" ? enclose("[", expr.items, " ", "]") : enclose("{", expr.items, " ", "}");
      case Kind::kFor:
        text += expr.text;
        add(" ", expr[0], Level::kBar);
        text += " in ";
        return add_all(expr.items.from(1), " if ", Level::kOr);
      case Kind::kAs:
        return add_all(expr.items, " as ");
    }
  }
};

}  // namespace

std::string dotted_name(const Expr& expr) {
  if (expr.is(Expr::Kind::kName)) return std::string(expr.text);
  if (!expr.is(Expr::Kind::kAttribute)) return {};
  std::string name = dotted_name(expr[0]);
  if (!name.empty()) (name += '.') += expr.text;
  return name;
}

std::string spell(const Expr& expr) {
  Speller speller;
  speller.write(expr);
  return std::move(speller.text);
}

}  // namespace gitapi::python::syntax
