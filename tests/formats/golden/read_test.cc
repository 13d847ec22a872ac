#include <gmock/gmock.h>

#include <random>

#include "formats/golden/read/argspec.h"
#include "formats/golden/read/parse.h"
#include "formats/golden/type_text.h"
#include "gitapi/model/limits.h"
#include "gitapi/python/api/literals.h"
#include "gitapi/python/api/spelling.h"
#include "support/api_text.h"

namespace gitapi::formats::golden {
namespace {

using testing::HasSubstr;

std::string sample() {
  return test::class_golden("lib.Reader", {"lib.io.Reader", "lib.io.Base"},
                            {"size: property", "close(self)", "read(self, count=-1, *args, **kwargs)"});
}

const Namespace& golden_of(const SharedFile& file) { return static_cast<const GoldenFile&>(*file).golden; }

std::string dump(const SharedFile& file) {
  if (file == nullptr) return "no golden";
  if (file->error) return "error " + std::to_string(file->error->line) + " " + file->error->reason;
  std::string text = golden_of(file).path + " " + golden_of(file).unknown;
  for (const std::string& base : golden_of(file).lineage) text += " < " + base;
  for (const auto& [member, line] : golden_of(file).members) {
    text += "; " + std::to_string(line) + " " + member->name + member->type +
            member->facts().unread_signature + member->facts().unknown;
    if (member->signature) text += to_python(*member->signature);
  }
  return text;
}

std::string default_of(const std::string& literal) {
  return *parse_argspec("args=['x'], varargs=None, keywords=None, defaults=[" + literal + "], ")
              .value()
              .signature.params.at(0)
              .default_value;
}

TEST(Golden, GivesMembersInNameOrderWithTheirLines) {
  EXPECT_EQ(dump(read_golden(sample(), nullptr)),
            "lib.Reader  < lib.io.Reader < lib.io.Base < object; 10 close(self); 14 read(self, count=-1, "
            "*args, **kwargs); "
            "6 sizeproperty");
}

TEST(Golden, CachedBlocksGiveWhatTheWholeParseGivesForAnyDamage) {
  BlockCache cache;
  std::mt19937 random(7);
  const std::vector<std::string> pieces = {"}",  "{", "\n",           "  }\n",      "#",
                                           "\"", " ", "  member {\n", "extra: 1\n", ""};
  for (int round = 0; round < 3000; ++round) {
    std::string text = sample();
    for (int edit = round % 3; edit > 0; --edit)
      text.replace(random() % text.size(), random() % 4, pieces[random() % pieces.size()]);
    ASSERT_EQ(dump(read_golden(text, &cache)), dump(read_golden(text, nullptr))) << text;
  }
}

TEST(Golden, KeepsAnInvalidArgspecAsTextAndWarns) {
  const SharedFile file =
      read_golden("path: 'lib' tf_module { member_method { name: 'f' argspec: 'args=[x' } }", nullptr);
  EXPECT_FALSE(file->error);
  EXPECT_EQ(golden_of(file).members.at(0).member->facts().unread_signature, "args=[x");
  EXPECT_THAT(file->warning.value().reason, HasSubstr("argspec of f"));
}

TEST(Golden, AcceptsARepeatedMemberOnlyWhereBothAgree) {
  EXPECT_EQ(golden_of(read_golden(test::module_golden("lib", {"f(x)", "f(x)"}), nullptr)).members.size(), 1);
  EXPECT_THAT(dump(read_golden(test::module_golden("lib", {"f(x)", "f(y)"}), nullptr)),
              HasSubstr("f is listed twice"));
}

TEST(Golden, RefusesDeepNestingAndEndlessSignatures) {
  std::string nested = "path: 'lib' tf_module {";
  for (int i = 0; i < 100'000; ++i) nested += " a {";
  EXPECT_THAT(dump(read_golden(nested, nullptr)), HasSubstr("limit of 64"));
  EXPECT_THAT(dump(read_golden("path: 'lib' tf_module { a: " + std::string(100'000, '['), nullptr)),
              HasSubstr("limit of 64"));

  std::string parameters = "p";
  for (std::size_t i = 0; i < kMaxParameters; ++i) parameters += ", p" + std::to_string(i);
  EXPECT_THAT(dump(read_golden(test::module_golden("lib", {"f(" + parameters + ")"}), nullptr)),
              HasSubstr("limit of 1000"));
}

TEST(Golden, ATypeIsReadAsItWasWritten) {
  for (const std::string text :
       {"dict[str, a.B | None]", "collections.abc.Callable[[~T, ?Odd], Never]", "tuple[Any, ...]",
        "collections.abc.Callable[[], None]", R"(Literal['a] | \'b'] | Literal[a.Color RED] | Literal[-1])"})
    EXPECT_EQ(write_type(*read_type(text)), text);
  for (const std::string& text :
       std::vector<std::string>{"", "list[int", "a | ", "a b", "Literal['", std::string(100'000, '[')})
    EXPECT_EQ(read_type(text), nullptr);
}

TEST(Golden, ALongNameFitsAFileSystemAndStaysItsOwn) {
  const std::string name = "lib." + std::string(200, 'A');
  EXPECT_LE(golden_file_name(name).size(), 255);
  EXPECT_NE(golden_file_name(name), golden_file_name(name + "A"));
}

TEST(Argspec, ReadsPythonStringLiterals) {
  EXPECT_EQ(default_of("''"), "");
  EXPECT_EQ(default_of("','"), ",");
  EXPECT_EQ(default_of("'((1, 1), [2])'"), "((1, 1), [2])");
  EXPECT_EQ(default_of(R"("<dtype: 'float32'>")"), "<dtype: 'float32'>");
  EXPECT_EQ(default_of(R"('\'"\\\t\n\q')"), "'\"\\\t\n\\q");
  EXPECT_EQ(default_of(R"(u'\x41\101\u00e9\u20ac\U0001f600')"), "AA\u00e9\u20ac\U0001f600");
}

TEST(Argspec, AlignsDefaultsWithTheLastParameters) {
  const auto signature =
      parse_argspec("args=['a',  'b', 'c'], varargs=rest, keywords=more, defaults=['1', 'same'], ");
  EXPECT_EQ(to_python(signature.value().signature), "(a, b=1, c='same', *rest, **more)");
}

TEST(Spelling, EveryDefaultIsValidPython) {
  const std::vector<std::pair<std::string, std::string>> defaults = {
      {"None", "None"},
      {"-1e-07", "-1e-07"},
      {"((1, 1), [2], (3,))", "((1, 1), [2], (3,))"},
      {"{'a': [1], 'b': None}", "{'a': [1], 'b': None}"},
      {"Mode.FAST", "Mode.FAST"},
      {"<Mode.FAST: 1>", "Mode.FAST"},
      {"-inf", "float('-inf')"},
      {"", "''"},
      {", ", "', '"},
      {"utf-8", "'utf-8'"},
      {"net.h5", "'net.h5'"},
      {"007", "'007'"},
      {"[UNK]", "'[UNK]'"},
      {"(", "'('"},
      {"{1: 2, 3}", "'{1: 2, 3}'"},
      {"lambda", "'lambda'"},
      {"<dtype: 'int32'>", "\"<dtype: 'int32'>\""},
      {"'\"\\\t\n\r", R"('\'"\\\t\n\x0d')"}};
  for (const auto& [printed, source] : defaults) EXPECT_EQ(printed_value_as_source(printed), source);
  EXPECT_EQ(recorded_value_as_source("('<', Color.red)"), "('<', Color.red)");
  EXPECT_EQ(recorded_value_as_source("(1, <Session object>)"), "'(1, <Session object>)'");
}

TEST(Argspec, RejectsWhatDoesNotTellTheParameters) {
  for (const char* text : {"", "args=['a'", "args=['a' 'b'], varargs=None, keywords=None, defaults=None",
                           "args=['a'], args=['b']", "args=['a'], colour=(1", "varargs=None",
                           "args=['a'], varargs=None, keywords=None, defaults=['\\x4'], ",
                           "args=[], varargs=None, keywords=None, defaults=None junk"}) {
    EXPECT_FALSE(parse_argspec(text)) << text;
  }
}

}  // namespace
}  // namespace gitapi::formats::golden
