#include <gmock/gmock.h>

#include <random>

#include "gitapi/model/limits.h"
#include "gitapi/readers/readers.h"
#include "readers/argspec.h"
#include "support/api_text.h"

namespace gitapi::readers {
namespace {

using testing::HasSubstr;

std::string sample() {
  return test::class_golden("lib.Reader", {"lib.io.Reader", "lib.io.Base"},
                            {"size: property", "close(self)", "read(self, count=-1, *args, **kwargs)"});
}

std::string dump(const ApiFile& file) {
  if (file.error) return "error " + std::to_string(file.error->line) + " " + file.error->reason;
  std::string text = file.golden.path + " " + file.golden.unknown;
  for (const std::string& base : file.golden.lineage) text += " < " + base;
  for (const auto& [member, line] : file.golden.members) {
    text += "; " + std::to_string(line) + " " + member->name + member->type + member->bad_argspec +
            member->unknown;
    if (member->signature) text += to_python(*member->signature, false);
  }
  return text;
}

std::string default_of(const std::string& literal) {
  return *parse_argspec("args=['x'], varargs=None, keywords=None, defaults=[" + literal + "], ")
              .value()
              .params.at(0)
              .default_value;
}

TEST(Golden, GivesMembersInNameOrderWithTheirLines) {
  EXPECT_EQ(dump(read_file(sample(), nullptr)),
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
    ASSERT_EQ(dump(read_file(text, &cache)), dump(read_file(text, nullptr))) << text;
  }
}

TEST(Golden, KeepsAnInvalidArgspecAsTextAndWarns) {
  const ApiFile file =
      read_file("path: 'lib' tf_module { member_method { name: 'f' argspec: 'args=[x' } }", nullptr);
  EXPECT_FALSE(file.error);
  EXPECT_EQ(file.golden.members.at(0).member->bad_argspec, "args=[x");
  EXPECT_THAT(file.warning.value().reason, HasSubstr("argspec of f"));
}

TEST(Golden, AcceptsARepeatedMemberOnlyWhereBothAgree) {
  EXPECT_EQ(read_file(test::module_golden("lib", {"f(x)", "f(x)"}), nullptr).golden.members.size(), 1);
  EXPECT_THAT(dump(read_file(test::module_golden("lib", {"f(x)", "f(y)"}), nullptr)),
              HasSubstr("f is listed twice"));
}

TEST(Golden, RefusesDeepNestingAndEndlessSignatures) {
  std::string nested = "path: 'lib' tf_module {";
  for (int i = 0; i < 100'000; ++i) nested += " a {";
  EXPECT_THAT(dump(read_file(nested, nullptr)), HasSubstr("limit of 64"));
  EXPECT_THAT(dump(read_file("path: 'lib' tf_module { a: " + std::string(100'000, '['), nullptr)),
              HasSubstr("limit of 64"));

  std::string parameters = "p";
  for (std::size_t i = 0; i < kMaxParameters; ++i) parameters += ", p" + std::to_string(i);
  EXPECT_THAT(dump(read_file(test::module_golden("lib", {"f(" + parameters + ")"}), nullptr)),
              HasSubstr("limit of 1000"));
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
  EXPECT_EQ(to_python(signature.value(), false), "(a, b=1, c='same', *rest, **more)");
}

TEST(Argspec, RejectsWhatPythonWould) {
  for (const char* text : {"", "args=['a'", "args=['a' 'b'], varargs=None, keywords=None, defaults=None",
                           "args=['a'], varargs=None, keywords=None, defaults=['float('-inf')'], ",
                           "args=['a'], varargs=None, keywords=None, defaults=['\\x4'], ",
                           "args=[], varargs=None, keywords=None, defaults=None junk"}) {
    EXPECT_FALSE(parse_argspec(text)) << text;
  }
}

}  // namespace
}  // namespace gitapi::readers
