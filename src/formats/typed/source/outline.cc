#include "formats/typed/source/outline.h"

#include <algorithm>

#include "formats/typed/source/scanner.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::source {
namespace {

// What a literal says, on one line.
std::string unquoted(std::string_view literal) {
  const bool has_escapes = literal.starts_with('"') && !literal.starts_with(R"(""")");
  literal.remove_prefix(std::min(literal.find_first_not_of("@$\""), literal.size()));
  const std::size_t quotes = has_escapes ? 1 : literal.size() - literal.find_last_not_of('"') - 1;
  literal.remove_suffix(std::min(quotes, literal.size()));
  std::string text;
  for (std::size_t at = 0; at < literal.size(); ++at) {
    char c = literal[at];
    if (has_escapes && c == '\\' && at + 1 < literal.size()) {
      c = literal[++at];
      if (c == 'n' || c == 't' || c == 'r') c = ' ';
    }
    if (static_cast<unsigned char>(c) < ' ') c = ' ';
    if (c != ' ' || !text.ends_with(' ')) text += c;
  }
  return text;
}

}  // namespace

const Annotation* Declared::annotation(std::string_view simple_name) const {
  const auto found = std::ranges::find_if(
      annotations, [&](const Annotation& each) { return last_part(each.name) == simple_name; });
  return found == annotations.end() ? nullptr : &*found;
}

Outline::Outline(std::vector<Declared> declarations, std::vector<std::string> imports, bool is_whole)
    : declarations_(std::move(declarations)), imports_(std::move(imports)), is_whole_(is_whole) {
  if (!is_whole) declarations_.clear();
  for (Declared& declared : declarations_) enter(declared, declared.space);
  std::ranges::stable_sort(index_, {}, &Entry::first);
}

void Outline::enter(Declared& declared, const std::string& space) {
  const std::string symbol = space.empty() ? declared.name : space + "." + declared.name;
  index_.emplace_back(symbol, &declared);
  for (Declared& member : declared.members) {
    member.outer = &declared;
    if (member.form == Declared::Form::kType) enter(member, symbol);
  }
}

std::string first_text_of(const Annotation& annotation) {
  std::string text;
  Scanner scanner(annotation.arguments, Scanner::Syntax::kKotlin);
  scanner.accept("(");
  while (!scanner.at_end() && !(scanner.at(",") && !text.empty())) {
    if (scanner.token().kind == Token::Kind::kLiteral) text += unquoted(scanner.token().text);
    scanner.skip();
  }
  return std::string(trimmed(text));
}

}  // namespace gitapi::formats::typed::source
