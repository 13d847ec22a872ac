// Holds the parser against CPython's, on the standard library of each interpreter that the tests have.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <map>

#include "gitapi/model/text.h"
#include "gitapi/python/syntax/encoding.h"
#include "gitapi/python/syntax/parse.h"
#include "gitapi/python/syntax/spelling.h"
#include "gitapi/python/syntax/walk.h"
#include "python/syntax/outline.h"
#include "support/process.h"

namespace gitapi::python::syntax {
namespace {

// The same nodes as describe_library.py names.
struct Description {
  bool has_spans = false;
  bool has_fields = false;
  std::vector<std::string> nodes;

  void add(std::string_view kind, int line, Span span, std::string_view name) {
    if (has_spans) {
      nodes.push_back(fmt::format("{} {} {} {}", kind, line, span.begin, span.end));
    } else if (std::string_view("Def Attribute Assign Import Return Lambda").find(kind) !=
               std::string_view::npos) {
      nodes.push_back(fmt::format("{} {}", kind, name));
    }
  }

  void add(const Expr& top) {
    using Kind = Expr::Kind;
    static const std::map<Kind, std::string_view> kinds = {
        {Kind::kName, "Name"},       {Kind::kAttribute, "Attribute"}, {Kind::kCall, "Call"},
        {Kind::kLambda, "Lambda"},   {Kind::kSubscript, "Subscript"}, {Kind::kConditional, "IfExp"},
        {Kind::kCompare, "Compare"}, {Kind::kBoolean, "BoolOp"},      {Kind::kAwait, "Await"},
        {Kind::kBinary, "BinOp"},    {Kind::kUnary, "UnaryOp"},       {Kind::kList, "List"},
        {Kind::kDict, "Dict"}};
    walk(top, [&](const Expr& expr) {
      if (const auto kind = kinds.find(expr.kind); kind != kinds.end()) {
        add(kind->second, expr.line, expr.span, expr.text);
      }
      return has_fields || !expr.is(Kind::kFormatted);
    });
  }

  void add(const Stmt& stmt) {
    using Kind = Stmt::Kind;
    static const std::map<Kind, std::string_view> kinds = {
        {Kind::kFunction, "Def"},      {Kind::kClass, "Def"},        {Kind::kAssign, "Assign"},
        {Kind::kAugmented, "Assign"},  {Kind::kAnnotated, "Assign"}, {Kind::kImport, "Import"},
        {Kind::kImportFrom, "Import"}, {Kind::kReturn, "Return"},    {Kind::kFor, "For"},
        {Kind::kWhile, "While"},       {Kind::kTry, "Try"}};
    if (const auto kind = kinds.find(stmt.kind); kind != kinds.end()) {
      add(kind->second, stmt.line, stmt.span, stmt.definition != nullptr ? stmt.definition->name : "");
    }
    if (stmt.is(Kind::kGlobal) || stmt.is(Kind::kNonlocal)) return;
    for_each_expression(stmt, [&](const Expr& expr) {
      // CPython has no nodes for the names that a pattern or a handler binds.
      const bool binds = std::ranges::any_of(stmt.clauses, [&](const Clause& clause) {
        return &expr == &clause.target && clause.kind != Clause::Kind::kFor && has_spans;
      });
      if (!binds) add(expr);
    });
  }
};

std::string setting(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

void compare_file(const std::string& path, const std::vector<std::string>& theirs, Description ours) {
  const std::string bytes = test::read_file(path);
  std::string storage;
  const Decoded decoded = decode(bytes, storage);
  const Tree tree = parse(decoded.text, Bodies::kParse);
  const auto& error = decoded.error ? decoded.error : tree.error;
  if (error) {
    ADD_FAILURE() << path << ":" << error->line << ": " << error->reason;
    return;
  }
  walk(tree.body, [&](const Stmt& stmt) {
    ours.add(stmt);
    return true;
  });
  std::ranges::sort(ours.nodes);
  std::vector<std::string> differences;
  std::ranges::set_symmetric_difference(ours.nodes, theirs, std::back_inserter(differences));
  differences.resize(std::min<std::size_t>(differences.size(), 4));
  EXPECT_THAT(differences, testing::IsEmpty()) << path;
  EXPECT_EQ(test::outline_of(parse(decoded.text, Bodies::kSkip)), test::outline_of(tree)) << path;
}

TEST(PythonSyntax, FindsTheNodesThatCPythonFindsInItsLibrary) {
  const std::string pythons = setting("GITAPI_TEST_PYTHONS", "python3");
  for (const std::string_view python : split(pythons, ':')) {
    const auto lines = test::lines_of(
        test::output_of({std::string(python), GITAPI_SOURCE_DIR "/tests/python/syntax/describe_library.py",
                         setting("GITAPI_TEST_EVERY_NTH_FILE", "40")}));
    ASSERT_GT(lines.size(), 5);
    for (std::size_t i = 2; i < lines.size(); ++i) {
      const std::vector<std::string_view> words = split(lines[i], '\t');
      compare_file(std::string(words[0]), {words.begin() + 1, words.end()},
                   {.has_spans = lines[0] == "spans", .has_fields = lines[1] == "fields"});
    }
  }
}

}  // namespace
}  // namespace gitapi::python::syntax
