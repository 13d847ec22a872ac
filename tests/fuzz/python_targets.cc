#include "fuzz/targets.h"
#include "gitapi/python/syntax/encoding.h"
#include "python/names/modules.h"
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

void python_names(std::string_view bytes) {
  const auto [before, after] = two_sides(bytes);
  test::Modules walked;
  walked.write("shop", before);
  walked.lines();
  walked.write("shop", after);
  test::Modules afresh(true);
  afresh.write("shop", after);
  require(walked.outline("shop").error().has_value() == afresh.outline("shop").error().has_value(),
          "a file parses in pieces only if it parses whole");
  require(walked.lines() == afresh.lines(), "a reload gives what a fresh reading does");
}

}  // namespace gitapi::fuzz
