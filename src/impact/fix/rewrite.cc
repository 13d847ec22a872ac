#include "impact/fix/rewrite.h"

#include <algorithm>

#include "gitapi/model/disk_file.h"
#include "gitapi/python/syntax/walk.h"
#include "impact/fix/arguments.h"
#include "impact/fix/imports.h"
#include "impact/fix/mover.h"
#include "impact/fix/shape.h"

namespace gitapi::impact {
namespace {

// The fields of f-strings that also print their own text, as f"{x=}" does.
std::vector<syntax::Span> echoed_fields(std::string_view text, syntax::List<Stmt> body) {
  std::vector<syntax::Span> fields;
  const auto note = [&](const Expr& expr) {
    for (const Expr& field : expr.is(Expr::Kind::kFormatted) ? expr.items : syntax::List<Expr>()) {
      if (text.substr(gap_end(text, field.span.end, ")")).starts_with('=')) fields.push_back(field.span);
    }
    return true;
  };
  syntax::walk(body, [&](const Stmt& stmt) {
    syntax::for_each_expression(stmt, [&](const Expr& expr) { syntax::walk(expr, note); });
    return true;
  });
  return fields;
}

class Rewriter {
 public:
  Rewriter(std::string_view text, syntax::List<Stmt> body, const Vocabulary& vocabulary)
      : walker_(text, body, vocabulary), mover_(walker_), echoed_(echoed_fields(text, body)), whole_{text} {}

  // Imports come first, since a use may count on what one loads.
  std::set<UsePart> plan(const Fixes& fixes) {
    for (auto first = fixes.begin(); first != fixes.end();) {
      const Stmt* import = walker_.site(first->first.use).import;
      const auto end = std::find_if(
          first, fixes.end(), [&](const auto& fix) { return walker_.site(fix.first.use).import != import; });
      if (import != nullptr)
        attempt({first, end}, [&](Plan& plan, const Fixes& group) { fix_statement(plan, *import, group); });
      first = end;
    }
    for (const auto& fix : fixes) {
      if (walker_.site(fix.first.use).import == nullptr)
        attempt({fix}, [&](Plan& plan, const Fixes&) { fix_expression(plan, fix.first, fix.second); });
    }
    return done_;
  }

  const Plan& whole() const { return whole_; }

 private:
  void attempt(const Fixes& group, const std::function<void(Plan&, const Fixes&)>& make) {
    Plan plan{whole_.text};
    try {
      make(plan, group);
    } catch (const Uncertain&) {
      return;
    }
    whole_.take(std::move(plan));
    for (const auto& fix : group) done_.insert(fix.first);
  }

  void fix_statement(Plan& plan, const Stmt& import, const Fixes& group) {
    NewHomes homes;
    for (const auto& [part, fix] : group) {
      if (!fix.move || part.depth + fix.move->part.depth > 0) throw Uncertain();
      homes[walker_.site(part.use).alias] = fix.move->part.name;
    }
    fix_import(plan, import, homes);
    for (const auto& fix : group) {
      if (fix.second.move) mover_.note_loaded(import, fix.second.move->module);
    }
  }

  void fix_expression(Plan& plan, const UsePart& part, const Fix& fix) {
    const Site& site = walker_.site(part.use);
    const auto holds_it = [&](const syntax::Span& field) {
      return field.begin <= site.node->span.begin && site.node->span.end <= field.end;
    };
    if (site.node == nullptr || std::ranges::any_of(echoed_, holds_it)) throw Uncertain();
    const Expr& node = part_of(*site.node, part.depth);
    for (const NamedPart& member : fix.members) {
      const Expr& attribute = part_of(node, member.depth);
      if (!attribute.is(Expr::Kind::kAttribute)) throw Uncertain();
      plan.replace(attribute.span.end - attribute.text.size(), attribute.text, member.name);
      plan.names[&attribute] = member.name;
    }
    if (fix.move) mover_.move(plan, site, node, *fix.move);
    if (fix.keywords.empty() && fix.positions.empty()) return;
    if (site.call == nullptr) throw Uncertain();
    fix_arguments(plan, *site.call, fix);
  }

  Walker walker_;
  Mover mover_;
  std::vector<syntax::Span> echoed_;
  Plan whole_;
  std::set<UsePart> done_;
};

}  // namespace

Rewritten rewrite(const ProjectFile& file, const Vocabulary& vocabulary, const Fixes& fixes) {
  const SourceText& text = *file.text;
  if (bytes_on_disk(file.source.path) != text.bytes())
    return {.problem = "it changed while it was being read"};
  const syntax::Tree tree = syntax::parse(text.program(), syntax::Bodies::kParse);
  Rewriter rewriter(text.program(), tree.body, vocabulary);
  std::set<UsePart> done = rewriter.plan(fixes);
  std::optional<std::string> bytes = text.edited(rewriter.whole().all_edits());
  if (!bytes) return {.problem = "its encoding would change other bytes, or lacks a letter of a new name"};
  const SourceText result(*bytes, text.is_notebook());
  const syntax::Tree new_tree = syntax::parse(result.program(), syntax::Bodies::kParse);
  if (result.error() || new_tree.error ||
      shape_of(new_tree.body, {}) != shape_of(tree.body, rewriter.whole()))
    return {.problem = "the rewritten file would not mean what was intended"};
  return {std::move(*bytes), std::move(done)};
}

}  // namespace gitapi::impact
