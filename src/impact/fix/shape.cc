#include "impact/fix/shape.h"

#include <fmt/format.h>

#include <iterator>

#include "gitapi/model/text.h"
#include "gitapi/python/syntax/parse.h"

namespace gitapi::impact {
namespace {

class Shape {
 public:
  explicit Shape(const Plan& plan) : plan_(plan) {}

  std::string take() { return std::move(out_); }

  void add(syntax::List<Stmt> block) {
    for (const Stmt& stmt : block) {
      const auto import = plan_.imports.find(&stmt);
      import == plan_.imports.end() ? add(stmt) : add_parsed(import->second);
      const auto added = plan_.added.find(&stmt);
      if (added != plan_.added.end()) add_parsed(join(added->second, "\n"));
    }
  }

 private:
  template <typename Kind>
  void open(Kind kind, std::string_view text) {
    fmt::format_to(std::back_inserter(out_), "({} {}:{}", static_cast<int>(kind), text.size(), text);
  }

  void add_parsed(const std::string& statements) {
    const syntax::Tree tree = syntax::parse(statements, syntax::Bodies::kParse);
    out_ += tree.error ? "?" : shape_of(tree.body, {});
  }

  void add(syntax::List<Expr> expressions) {
    for (const Expr& expr : expressions) add(expr);
    out_ += ')';
  }

  void add(syntax::List<syntax::Parameter> parameters) {
    for (const syntax::Parameter& parameter : parameters) {
      open(parameter.kind, parameter.name);
      add(parameter.annotation);
      add(parameter.default_value);
    }
    out_ += ';';
  }

  void add(const Expr& expr) {
    const auto keyword = plan_.keywords.find(&expr);
    if (keyword == plan_.keywords.end()) return add_value(expr);
    open(Expr::Kind::kKeyword, keyword->second);
    add_value(expr);
    out_ += ");";
  }

  void add_value(const Expr& expr) {
    if (const auto dotted = plan_.dotted.find(&expr); dotted != plan_.dotted.end())
      return add_dotted(dotted->second);
    const auto name = plan_.names.find(&expr);
    // The fields of an f-string are among its items, and an edit lies in one of those.
    open(expr.kind, name != plan_.names.end()         ? name->second
                    : expr.is(Expr::Kind::kFormatted) ? ""
                                                      : expr.text);
    add(expr.items);
    add(expr.parameters);
  }

  void add_dotted(const Plan::Dotted& dotted) {
    const std::vector<std::string_view> steps = split(dotted.rest, '.');  // the first is empty
    for (std::size_t at = steps.size(); at-- > 1;) open(Expr::Kind::kAttribute, steps[at]);
    dotted.base != nullptr ? add(*dotted.base) : add(Expr{.kind = Expr::Kind::kName, .text = dotted.name});
    for (std::size_t at = 1; at < steps.size(); ++at) out_ += ");";
  }

  void add(const Stmt& stmt) {
    open(stmt.kind, stmt.text);
    fmt::format_to(std::back_inserter(out_), " {} {} {}", stmt.level, stmt.is_async, stmt.is_lazy);
    add(stmt.value);
    add(stmt.operands);
    for (const syntax::Alias& alias : stmt.aliases)
      fmt::format_to(std::back_inserter(out_), " {}={}", alias.name, alias.as);
    for (const syntax::Clause& clause : stmt.clauses) {
      open(clause.kind, "");
      add(clause.target);
      add(clause.value);
      add(clause.body);
      out_ += '}';
    }
    if (const syntax::Definition* definition = stmt.definition) {
      open(stmt.kind, definition->name);
      add(definition->decorators);
      add(definition->type_parameters);
      add(definition->parameters);
      add(definition->returns);
      add(definition->bases);
      add(definition->body);
    }
    out_ += '}';
  }

  const Plan& plan_;
  std::string out_;
};

}  // namespace

std::string shape_of(syntax::List<Stmt> body, const Plan& plan) {
  Shape shape(plan);
  shape.add(body);
  return shape.take();
}

}  // namespace gitapi::impact
