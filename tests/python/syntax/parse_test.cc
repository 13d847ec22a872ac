#include <gmock/gmock.h>

#include "gitapi/model/text.h"
#include "gitapi/python/syntax/encoding.h"
#include "python/syntax/outline.h"

namespace gitapi::python::syntax {
namespace {

using testing::HasSubstr;

// It also asks that skipping bodies changes nothing.
std::string outline(std::string_view text) {
  std::string whole = test::outline_of(parse(text, Bodies::kParse));
  EXPECT_EQ(test::outline_of(parse(text, Bodies::kSkip)), whole) << text;
  return whole;
}

std::string respelt(std::string_view text) {
  const Tree tree = parse_expression(text);
  return tree.error ? tree.error->reason : spell(tree.body[0].value);
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(PythonSyntax, ABodyEndsOnlyAtCode) {
  for (const char* line :
       {"x = f\"{d[\"k\"]:#x} {{ {a!r:>{w}} {b != c}\"", "x = f'''{\n# it's\na}'''",
        "x = rf'\\{a}' t'{a[\"}\"]}'", "x = f'\\N{DIGIT ONE}{a=}'", "x = 1 if\"{\"else r\"\\\"\"",
        "x = '''\nclass A:\n'''", "x = (\n1)", "x = \\\n1", "x = 1 # \\\n# at the margin\n\f\n",
        "print 'a', `b`, 0777L, ur'c'", "exec code in scope"}) {
    const std::string text = fmt::format("def f():\n    {}\n    return x\ndef g(): pass\n", line);
    EXPECT_THAT(outline(text), testing::MatchesRegex("\nline 1 def f of 2\nline [0-9] def g of 1")) << line;
  }
}

TEST(PythonSyntax, LineEndsAndTabsAreAsPythonReadsThem) {
  const std::string text = "class A:\n\tdef f(self):\n\t\tself.a = '''x\ny'''\n        b = 1";
  for (const char* end : {"\n", "\r\n", "\r"}) {
    EXPECT_EQ(outline(replaced(text, "\n", end)), "\nline 1\nline 2 def f of 1 .a:='x\\ny'\nline 5 b 1");
  }
}

TEST(PythonSyntax, SoftKeywordsAreNamesToo) {
  EXPECT_EQ(outline("match: int\ntype = lazy\nasync = await(1, a=2)\nmatch (a):\n  case [b] if c: pass\n"
                    "type X[T = int] = list[T]\nlazy import a\nprint(a, end='')"),
            "\nline 1 match int\nline 2 type lazy\nline 3 async await(1, a=2)\nline 4 a [b] c\nline 5"
            "\nline 6 int list[T]\nline 7\nline 8 print(a, end='')");
}

TEST(PythonSyntax, ReadsHeadersOfEveryVersion) {
  EXPECT_EQ(outline("def f(a, (b, c), k=lambda x, y=1: x): a = 1; b = 2\ntry: pass\nexcept E, e: pass\n"
                    "with (a as b, c): pass\nclass Box[T = int, *Ts, **P](A, metaclass=M): ..."),
            "\nline 1 lambda x, y=1: x def f of 2\nline 2 (E, e)\nline 2\nline 3\nline 4 (a as b, c)\nline 4"
            "\nline 5 int A metaclass=M\nline 5 ...");
}

TEST(PythonSyntax, KnowsHowEachParameterIsPassed) {
  const Tree tree = parse("def f(a, /, b, *c, d, **e): pass", Bodies::kSkip);
  int kind = 0;
  for (const Parameter& parameter : tree.body[0].definition->parameters) {
    EXPECT_EQ(parameter.kind, static_cast<Parameter::Kind>(kind++));
  }
  EXPECT_EQ(kind, 5);
}

TEST(PythonSyntax, ASkippedBodyStillTellsWhatItSets) {
  EXPECT_EQ(
      outline(
          "def f(me):\n  'Doc.'\n  me.a = b = 1\n  if me.x == 2:\n    me.b, c = d\n  else:\n    me.c: int\n"
          "  me.d[0] = g(me.e, k=1)\n  home.f = 1\n  me.g += 1"),
      "\nline 1 def f of 5 .a:=1 .b:= .c:int=");
  EXPECT_EQ(outline("def f(me):\n  for me.a in b: pass\n  with c as me.d: yield\n  def g(me): me.e = 1"),
            "\nline 1 def f of 3 yields defines .a:= .d:=");
  EXPECT_EQ(outline("def f():\n  'One' 'docstring.'\n  a"), "\nline 1 def f of 1");
  EXPECT_EQ(outline("def f():\n  def g(): yield\n  return lambda: (yield)"), "\nline 1 def f of 2 defines");
}

TEST(PythonSyntax, ParsesASkippedBodyLater) {
  const std::string_view text =
      "class A:\n  async def f(self):  # why\n    x = await(y)\n    return x  # so\nb = 1\n";
  const Tree tree = parse(text, Bodies::kSkip);
  const Stmt& function = tree.body[0].definition->body[0];
  EXPECT_TRUE(function.definition->body.empty());
  EXPECT_THAT(std::string(function.span.in(text)), testing::EndsWith("return x"));
  EXPECT_EQ(test::outline_of(parse_body(text, function.definition->place)), "\nline 3 x await y\nline 4 x");
}

TEST(PythonSyntax, SpellingIgnoresLayout) {
  EXPECT_EQ(respelt("( \"a\"  # c\n 'b\\x41\\'' )"), "\"abA'\"");
  EXPECT_EQ(respelt("((a)+b)*-(c**2) if not(d)else{1_0:[*e],**f}"),
            "(a + b) * -c ** 2 if not d else {10: [*e], **f}");
  EXPECT_EQ(respelt("a[(1,2)][::3](b for b in c if d), b'\\377', a-(b-c), x not in y"),
            "(a[1, 2][::3]((b for b in c if d)), b'\\xff', a - (b - c), x not in y)");
}

TEST(PythonSyntax, NamesCompareAfterNfkc) { EXPECT_EQ(respelt("\u00B5.\uFB01t"), "\u03BC.fit"); }

TEST(PythonSyntax, AnErrorHasItsLineAndCause) {
  EXPECT_EQ(outline("def f():\n  x = (1,\n  2\n"), "2: a '(' is never closed");
  EXPECT_EQ(outline("def f():\n  x = 'a\n"), "2: a string is never closed");
  EXPECT_EQ(outline("def f():\n    x\n  y\n"), "3: this line's indentation matches no block");
  EXPECT_EQ(outline("def f():\nx\n"), "2: it has 'x' where an indented block belongs");
  EXPECT_EQ(outline("x = \u201Ca\u201D"), "1: it has the character U+201C outside a string");
  EXPECT_EQ(outline("a\nf() = 1"), "2: it assigns to something that cannot take a value");
  EXPECT_EQ(outline("def f():\n  a\n<<<<<<< HEAD\n  b\n"),
            "3: it has merge conflict markers; resolve the conflict");
}

TEST(PythonSyntax, RefusesWhatNestsTooDeep) {
  for (const char* opening : {"(", "[", "-", "not ", "lambda: ", "a if b else ", "f(", "2**"}) {
    EXPECT_THAT(outline(repeated(opening, 5000) + "x"), HasSubstr("nests more than 200")) << opening;
  }
  EXPECT_THAT(outline(repeated("f'{", 5000)), HasSubstr("nest more than"));
  EXPECT_THAT(outline("a" + repeated(".b()", 5000)), HasSubstr("chains more than 1000"));
  EXPECT_FALSE(parse("a" + repeated(" + b", 5000), Bodies::kParse).error);
}

TEST(PythonSyntax, DecodesWhatAFileDeclaresAndEncodesItBack) {
  for (const auto& [bytes, text] : std::vector<std::pair<std::string, std::string>>{
           {"\xEF\xBB\xBFx = '\u00E9'\r\n", "x = '\u00E9'\r\n"},
           {"#!python\n# -*- coding: latin-1 -*-\n'\xE9'", "#!python\n# -*- coding: latin-1 -*-\n'\u00E9'"},
           {"# coding=shift_jis\n'\x95\x5C\\n'", "# coding=shift_jis\n'\u8868\\n'"}}) {
    std::string storage;
    const Decoded decoded = decode(bytes, storage);
    EXPECT_EQ(decoded.text, text);
    EXPECT_EQ(encode(decoded.text, decoded.encoding), bytes);
  }
  std::string storage;
  EXPECT_EQ(decode("a\n# coding: latin-1\n'\xE9'", storage).error.value_or(Problem()).line, 3);
  EXPECT_THAT(decode("\xFF\xFEx", storage).error.value_or(Problem()).reason, HasSubstr("UTF-16"));
  EXPECT_EQ(encode("\u8868", {.name = "latin-1"}), std::nullopt);
}

}  // namespace
}  // namespace gitapi::python::syntax
