#include "gitapi/python/syntax/parse.h"

#include <fmt/format.h>

#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/limits.h"
#include "python/syntax/parser.h"

namespace gitapi::python::syntax {
namespace {

template <typename Rule>
Tree parse_with(std::string_view text, Span part, int line, Lexer::Start start, Bodies bodies, Rule rule) {
  if (text.size() > kMaxFileBytes) {
    return {.error = Problem{1, fmt::format("it is larger than {} MB", kMaxFileBytes >> 20)}};
  }
  auto arena = std::make_shared<std::pmr::monotonic_buffer_resource>();
  try {
    Parser parser(text, Lexer({text.data() + part.begin, text.data() + part.end, line}, start), bodies,
                  *arena);
    return {.body = rule(parser), .nodes = std::move(arena)};
  } catch (const SyntaxError& error) {
    // A conflict is the cause of whatever error it leads to.
    return {.error = find_conflict_markers(text).value_or(Problem{error.line, error.what()})};
  }
}

Span whole(std::string_view text) { return {0, static_cast<std::uint32_t>(text.size())}; }

}  // namespace

Tree parse(std::string_view text, Bodies bodies) {
  return parse_with(text, whole(text), 1, Lexer::Start::kLine, bodies,
                    [](Parser& parser) { return parser.module(); });
}

Tree parse_body(std::string_view text, const BodyPlace& place) {
  return parse_with(text, place.span, place.line, Lexer::Start::kWithinLine, Bodies::kParse,
                    [&](Parser& parser) { return parser.function_body(place); });
}

Tree parse_expression(std::string_view text) {
  return parse_with(text, whole(text), 1, Lexer::Start::kInBrackets, Bodies::kParse,
                    [](Parser& parser) { return parser.lone_expression(); });
}

}  // namespace gitapi::python::syntax
