#include "python/names/outline/type_comments.h"

#include <algorithm>
#include <string>
#include <utility>

#include "gitapi/model/names.h"
#include "gitapi/model/text.h"
#include "gitapi/python/syntax/parse.h"
#include "python/names/outline/bodies.h"

namespace gitapi::python::names {
namespace {

constexpr std::string_view kMark = "type:";
constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kBlanksAndLineEnds = " \t\r\n";

struct ParsedComment {
  std::string text;
  syntax::Tree tree;
};

struct AnnotatedFunction {
  Stmt stmt;
  syntax::Definition definition;
  std::vector<syntax::Parameter> parameters;
  std::vector<syntax::Store> stores;
};

// What follows the mark, where `text` starts with such a comment.
std::string_view type_in(std::string_view text) {
  if (!text.starts_with('#')) return {};
  const std::string_view comment = trimmed(text.substr(1, text.find_first_of("\r\n") - 1));
  const std::string_view type = comment.starts_with(kMark) ? trimmed(comment.substr(kMark.size())) : "";
  const bool is_waiver = type.starts_with("ignore") && (type.size() == 6 || !is_word_character(type[6]));
  return is_waiver ? "" : type;
}

// A short cut for the many pieces that have none.
bool may_have_type_comment(std::string_view text) {
  for (std::size_t at = find_text(text, kMark); at != std::string_view::npos; at = find_text(text, kMark)) {
    const std::size_t sign = text.substr(0, at).find_last_not_of(kBlanks);
    const bool is_comment = sign != std::string_view::npos && text[sign] == '#';
    text.remove_prefix(at + kMark.size());
    if (is_comment && !text.starts_with(" ignore")) return true;
  }
  return false;
}

}  // namespace

TypeComments::TypeComments(Piece& piece) : piece_(piece), has_any_(may_have_type_comment(piece.text)) {}

std::uint64_t TypeComments::take_digest() { return std::exchange(digest_, 0); }

std::string_view TypeComments::comment_at(std::size_t at, std::string_view skipped) const {
  const std::string_view text = piece_.text;
  return type_in(text.substr(std::min(text.find_first_not_of(skipped, at), text.size())));
}

std::string_view TypeComments::comment_behind(const Expr& value, std::string_view skipped) const {
  const std::size_t closer = piece_.text.find_first_not_of(kBlanksAndLineEnds, value.span.end);
  const bool is_closed = value.parenthesized && closer != std::string::npos && piece_.text[closer] == ')';
  return comment_at(is_closed ? closer + 1 : value.span.end, skipped);
}

Expr TypeComments::parsed(std::string text) {
  if (text.empty()) return {};
  digest_ = mix(digest_, text);
  const auto comment = std::make_shared<ParsedComment>(ParsedComment{std::move(text)});
  comment->tree = syntax::parse_expression(comment->text);
  piece_.nodes.push_back(comment);
  return comment->tree.body.empty() ? Expr() : comment->tree.body[0].value;
}

const Expr* TypeComments::annotation_of(const Stmt& assignment) {
  if (!has_any_) return nullptr;
  const Expr type = parsed(std::string(comment_at(assignment.span.end, kBlanks)));
  if (!type) return nullptr;
  const auto kept = std::make_shared<const Expr>(type);
  piece_.nodes.push_back(kept);
  return kept.get();
}

// `(int, *str) -> bool`, where the receiver may be left out, or `(...) -> bool`
void TypeComments::read_signature(syntax::Definition& function, std::vector<syntax::Parameter>& parameters) {
  const std::string_view comment = comment_at(function.place.span.begin, kBlanksAndLineEnds);
  const std::size_t arrow = comment.find("->");
  if (!comment.starts_with('(') || arrow == std::string_view::npos || function.returns) return;
  // Only as a call's arguments do its stars parse.
  const Expr call = parsed("_" + std::string(comment.substr(0, arrow)));
  function.returns = parsed(std::string(comment.substr(arrow + 2)));
  const List<Expr> types = arguments_of(call);
  if (types.size() > parameters.size() || types.size() + 1 < parameters.size() ||
      (types.size() == 1 && is_constant(types[0], "...")))
    return;
  auto parameter = parameters.end() - static_cast<std::ptrdiff_t>(types.size());
  for (const Expr& type : types) (parameter++)->annotation = type.is(ExprKind::kStarred) ? type[0] : type;
}

const Stmt& TypeComments::annotated(const Stmt& function) {
  if (!has_any_) return function;
  const syntax::Definition& written = *function.definition;
  AnnotatedFunction made{function,
                         written,
                         {written.parameters.begin(), written.parameters.end()},
                         {written.stores.begin(), written.stores.end()}};
  for (syntax::Parameter& each : made.parameters) {
    if (each.annotation) continue;
    each.annotation = parsed(std::string(each.default_value ? comment_behind(each.default_value, " \t,")
                                                            : comment_at(each.span.end, " \t,")));
  }
  read_signature(made.definition, made.parameters);
  for (syntax::Store& each : made.stores) {
    if (each.annotation || !each.value) continue;
    each.annotation = parsed(std::string(comment_behind(each.value, kBlanks)));
    if (each.annotation) digest_ = mix(digest_, each.name);
  }
  if (digest_ == 0) return function;
  const auto kept = std::make_shared<AnnotatedFunction>(std::move(made));
  kept->definition.parameters = {kept->parameters.data(), kept->parameters.size()};
  kept->definition.stores = {kept->stores.data(), kept->stores.size()};
  kept->stmt.definition = &kept->definition;
  piece_.nodes.push_back(kept);
  return kept->stmt;
}

}  // namespace gitapi::python::names
