#include "fuzz/targets.h"
#include "gitapi/python/syntax/encoding.h"
#include "python/syntax/outline.h"

namespace gitapi::fuzz {

void python(std::string_view bytes) {
  using namespace gitapi::python::syntax;
  std::string storage;
  const Decoded decoded = decode(bytes, storage);
  const Tree skipped = parse(decoded.text, Bodies::kSkip);
  const Tree whole = parse(decoded.text, Bodies::kParse);
  if (whole.error) return require(whole.error->line >= 1, "an error has a line");
  require(!skipped.error, "what parses whole parses without its bodies");
  const auto places = [&](const Tree& tree) {
    std::vector<std::pair<int, std::string_view>> all;
    walk(tree.body, [&](const Stmt& stmt) {
      all.emplace_back(stmt.line, stmt.is(Stmt::Kind::kFunction) ? stmt.definition->name : "");
      if (!stmt.is(Stmt::Kind::kFunction)) return true;
      require(!parse_body(decoded.text, stmt.definition->place).error, "a body parses alone");
      return false;
    });
    return all;
  };
  require(places(skipped) == places(whole), "skipping bodies loses no statement");
  require(test::outline_of(whole).size() >= whole.body.size(), "every statement can be spelt");
}

}  // namespace gitapi::fuzz
