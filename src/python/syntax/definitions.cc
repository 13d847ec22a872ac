// Functions, classes and type aliases.
#include <fmt/format.h>

#include <utility>

#include "gitapi/model/limits.h"
#include "python/syntax/body_facts.h"
#include "python/syntax/parser.h"
#include "python/syntax/skim.h"

namespace gitapi::python::syntax {

Stmt Parser::definition(int indent) {
  const std::size_t from = mark();
  while (accept(Tok::kAt)) {
    push(expression(Level::kNamed));
    expect(Tok::kNewline, "the end of the line");
    if (token_.indent != indent) fail("what is decorated");
  }
  Definition made{.decorators = keep<Expr>(from)};
  const Token first = token_;
  Stmt stmt{
      .kind = Stmt::Kind::kClass, .is_async = at_word("async") && accept(Tok::kName), .line = first.line};
  if (!stmt.is_async && accept(Tok::kClass)) {
    name_definition(made);
    if (at(Tok::kOpenRound)) push_arguments();
    made.bases = keep<Expr>(from);
    expect(Tok::kColon, "a colon");
    made.body = block(indent);
  } else {
    stmt.kind = Stmt::Kind::kFunction;
    expect(Tok::kDef, "'def' or 'class'");
    name_definition(made);
    const Token opening = token_;
    expect(Tok::kOpenRound, "'('");
    made.parameters = parameters(Tok::kCloseRound);
    close(Tok::kCloseRound, opening);
    if (accept(Tok::kArrow)) made.returns = expression();
    made.place = {.line = token_.line, .indent = indent, .is_async = stmt.is_async};
    expect(Tok::kColon, "a colon");
    made.place.span.begin = offset(taken_end_);
    read_function_body(made);
    made.place.span.end = offset(taken_end_);
  }
  stmt.span = span_from(first);
  stmt.definition = keep<Definition>(push(made)).begin();
  return stmt;
}

Stmt Parser::type_alias() {
  take();
  Definition made;
  name_definition(made);
  expect(Tok::kAssign, "'='");
  return {.kind = Stmt::Kind::kTypeAlias,
          .value = expression(),
          .definition = keep<Definition>(push(made)).begin()};
}

void Parser::name_definition(Definition& definition) {
  const Token name = token_;
  definition.name = take_name();
  definition.name_span = span_from(name);
  const Token opening = token_;
  if (!accept(Tok::kOpenSquare)) return;
  definition.type_parameters = parameters(Tok::kCloseSquare);
  close(Tok::kCloseSquare, opening);
}

// Of a function, a lambda or a generic, which `closing` tells apart.
List<Parameter> Parser::parameters(Tok closing) {
  using Kind = Parameter::Kind;
  const bool may_annotate = closing != Tok::kColon;
  const std::size_t from = stack<Parameter>().size();
  Kind plain = Kind::kPositional;
  do {
    if (at(closing) || at(Tok::kEnd)) break;
    if (stack<Parameter>().size() - from == kMaxParameters) {
      throw SyntaxError(token_.line, fmt::format("a function has more than {} parameters", kMaxParameters));
    }
    if (token_.text == "/") {
      take();
      for (std::size_t i = from; i < stack<Parameter>().size(); ++i) {
        stack<Parameter>()[i].kind = Kind::kPositionalOnly;
      }
    } else if (accept(Tok::kStar)) {
      if (closing != Tok::kCloseSquare) plain = Kind::kKeywordOnly;
      if (at(Tok::kName)) push(parameter(Kind::kVarargs, may_annotate));
    } else {
      push(parameter(accept(Tok::kPower) ? Kind::kKwargs : plain, may_annotate));
    }
  } while (accept(Tok::kComma));
  return keep<Parameter>(from);
}

Parameter Parser::parameter(Parameter::Kind kind, bool may_annotate) {
  const Token first = token_;
  Parameter made{.kind = kind, .line = first.line};
  if (at(Tok::kOpenRound)) {
    const Expr unpacked = in_parentheses();
    made.name = unpacked.is(Expr::Kind::kName) ? unpacked.text : span_from(first).in(text_);
  } else {
    made.name = take_name();
  }
  made.span = span_from(first);
  if (may_annotate && accept(Tok::kColon)) made.annotation = element(Level::kConditional);
  if (accept(Tok::kAssign)) made.default_value = at(Tok::kStar) ? element() : expression();
  return made;
}

void Parser::read_function_body(Definition& function) {
  const bool has_first =
      !function.parameters.empty() && function.parameters[0].kind <= Parameter::Kind::kPositional;
  const std::string_view receiver = has_first ? function.parameters[0].name : std::string_view();
  const bool was_async = std::exchange(in_async_, function.place.is_async);
  const std::size_t from = stack<Store>().size();
  if (bodies_ == Bodies::kParse || !skip_function_body(function, receiver)) {
    const Bodies outer = std::exchange(bodies_, Bodies::kParse);
    const bool outer_yields = std::exchange(yields_, false);
    function.body = block(function.place.indent);
    function.yields = std::exchange(yields_, outer_yields);
    bodies_ = outer;
    add_stores(function.body, receiver, false, stack<Store>());
    function.statements = count_statements(function.body);
    function.is_stub = is_stub(function.statements, function.body.back().span.in(text_));
    function.defines = has_definition(function.body);
  }
  function.stores = keep<Store>(from);
  in_async_ = was_async;
}

bool Parser::skip_function_body(Definition& function, std::string_view receiver) {
  if (!at(Tok::kNewline)) return false;
  std::vector<StoreLine> stores;
  const Skimmed skimmed = skim_body(lexer_.cursor(), function.place.indent, receiver, stores);
  if (skimmed.must_be_parsed) return false;
  for (const StoreLine& line : stores) {
    jump(Lexer(line.start, Lexer::Start::kWithinLine));
    add_stores(block(0), receiver, line.in_block, stack<Store>());
  }
  function.statements = skimmed.statements;
  function.is_stub = is_stub(skimmed.statements, skimmed.last);
  jump(Lexer(skimmed.behind, Lexer::Start::kLine));
  taken_end_ = skimmed.code_end;
  return true;
}

}  // namespace gitapi::python::syntax
