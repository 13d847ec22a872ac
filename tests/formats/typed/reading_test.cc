// What Kotlin's and .NET's findings say, and files as people save them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"
#include "support/compare.h"

namespace gitapi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kDumpPath = "l/api/l.api";
constexpr const char* kShippedPath = "L/PublicAPI.Shipped.txt";

Files dump_with(const std::string& members) {
  return {{kDumpPath, "public final class l/A {\n\tpublic fun <init> ()V\n" + members + "}\n\n"}};
}

Files shipped_with(const std::string& lines) { return {{kShippedPath, "#nullable enable\nN.A\n" + lines}}; }

std::string shown_addition(const Files& before, const Files& after) {
  const Review review = compare(before, after);
  return review.findings.size() == 1 ? review.findings[0].occurrences[0].shown.get()
                                     : join(lines_of(review), "\n");
}

TEST(Kotlin, ShowsDeclarationsAsKotlinWritesThem) {
  for (const auto& [lines, shown] : std::vector<std::pair<std::string, std::string>>{
           {"public final fun load (Ljava/lang/String;I)Ll/Image;", "fun load(String, Int): Image"},
           {"public final fun all ([[B[Ll/A$Key;Ljava/lang/Integer;)V",
            "fun all(Array<ByteArray>, Array<A.Key>, Int?)"},
           {"public final fun get (Lkotlin/coroutines/Continuation;)Ljava/lang/Object;", "suspend fun get()"},
           {"public final fun getSize-YbymL2g ()J", "val size: Long"},
           {"public final fun isOpen ()Z\npublic final fun setOpen (Z)V", "var isOpen: Boolean"},
           {"public final fun setUp (I)V", "fun setUp(Int)"},
           {"public final fun reads a file (Ljava/lang/Object;)V", "fun reads a file(Any)"},
           {"public fun <init> (C)V", "constructor(Char)"}}) {
    EXPECT_EQ(shown_addition(dump_with(""), dump_with(lines + "\n")), shown);
  }
}

TEST(Kotlin, RefusesMoreThan256Supertypes) {
  const auto chain = [](int supertypes, const std::string& member) {
    std::string text = "public class l/C0 {\n}\n";
    for (int i = 1; i <= supertypes; ++i)
      text += fmt::format("public class l/C{} : l/C{} {{\n{}}}\n", i, i - 1, i == supertypes ? member : "");
    return Files{{kDumpPath, text}};
  };
  const std::string method = "\tpublic fun f ()V\n";
  EXPECT_THAT(lines_of(compare(chain(256, method), chain(256, ""))),
              ElementsAre("breaking method.removed l.C256.f [binaries source]"));
  EXPECT_THAT([&] { compare(chain(257, method), chain(257, "")); },
              testing::ThrowsMessage<Error>(HasSubstr("l.C257 has more than 256 supertypes")));
}

TEST(Kotlin, AClassWithMoreThan256NamesakesIsRemovedAndNotMoved) {
  const auto moves_to = [](int modules) {
    const std::string shared = "public final class l/Shared {\n}\n";
    Files before = {{kDumpPath, shared}};
    Files after = {{kDumpPath, ""}};
    for (int i = 0; i < modules; ++i) {
      const std::string path = fmt::format("m{0}/api/m{0}.api", i);
      before[path] = fmt::format("public final class l/C{} {{\n}}\n", i);
      after[path] = before[path] + shared;
    }
    return lines_of(compare(before, after)).at(0);
  };
  EXPECT_THAT(moves_to(256), HasSubstr("risky symbol.moved l.Shared"));
  EXPECT_THAT(moves_to(257), HasSubstr("breaking class.removed l.Shared"));
}

TEST(DotNet, ShowsDeclarationsAsCSharpWritesThem) {
  for (const auto& [lines, shown] : std::vector<std::pair<std::string, std::string>>{
           {"static N.A.Map<T>(this N.A! a, System.Func<T, string?>! f, N.Mode m = N.Mode.Fast) -> T[]!",
            "static T[] Map<T>(this A a, Func<T, string?> f, Mode m = Mode.Fast)"},
           {"N.A.A(string! sign = \"a, (b\", N.T t = default(N.T)) -> void",
            "A(string sign = \"a, (b\", T t = default)"},
           {"N.A.Name.get -> string?\nN.A.Name.init -> void", "string? Name { get; init; }"},
           {"N.A.this[int i].get -> byte", "byte this[int i] { get; }"},
           {"const N.A.Rate = 0.5 -> double", "const double Rate = 0.5"},
           {"N.A.Run(delegate* unmanaged<int, void> f, ref readonly int x) -> void",
            "void Run(delegate* unmanaged<int, void> f, ref readonly int x)"},
           {"static N.A.explicit operator N.B<int>?(N.A! a) -> N.B<int>?",
            "static explicit operator B<int>?(A a)"},
           {"static N.A.operator >>(N.A! a, int n) -> N.A!", "static A operator >>(A a, int n)"}}) {
    EXPECT_EQ(shown_addition(shipped_with(""), shipped_with(lines)), shown);
  }
}

TEST(DotNet, PointsAtTheLineThatAsksForARemoval) {
  Files after = shipped_with("N.A.Run() -> void\n");
  after["L/PublicAPI.Unshipped.txt"] = "\n*REMOVED*N.A.Run() -> void";
  const Review review = compare(shipped_with("N.A.Run() -> void\n"), after);
  ASSERT_EQ(review.findings.size(), 1U);
  const Occurrence& place = review.findings[0].occurrences.at(0);
  EXPECT_EQ(fmt::format("{}:{} {}", place.file, place.line, name_of(place.side)),
            "L/PublicAPI.Unshipped.txt:2 after");
  EXPECT_FALSE(review.files.at(0).cosmetic);
}

TEST(Kotlin, OverloadsHaveTheirOwnFingerprints) {
  const Files both = dump_with("public fun f (I)V\npublic fun f (J)V\n");
  const auto fingerprint = [&](const std::string& kept) {
    return compare(both, dump_with(kept)).findings.at(0).fingerprint;
  };
  EXPECT_NE(fingerprint("public fun f (I)V\n"), fingerprint("public fun f (J)V\n"));
}

TEST(Kotlin, ARenameLeadsTheMembersThatMentionIt) {
  const auto with = [](const std::string& name) {
    Files files = dump_with(fmt::format("public fun f (Ll/{};)V\n", name));
    files[kDumpPath] += fmt::format("public final class l/{} {{\n}}\n", name);
    return files;
  };
  const Review review = compare(with("Loader"), with("ImageLoader"));
  ASSERT_EQ(review.findings.size(), 2U);
  EXPECT_EQ(review.findings[1].kind(), "symbol.renamed");
  EXPECT_EQ(review.findings[0].part_of, review.findings[1].fingerprint);
}

struct Sample {
  std::string path;
  std::string head;
  std::vector<std::string> lines;  // any one can go, in any order
  std::string tail;
  std::string wide;  // a member with "{}" for its parameters
  std::string parameter;

  Files with(const std::vector<std::string>& some) const {
    return {{path, head + join(some, "\n") + "\n" + tail}};
  }
};

void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.path; }

class TypedFiles : public testing::TestWithParam<Sample> {};

INSTANTIATE_TEST_SUITE_P(
    Both, TypedFiles,
    testing::Values(Sample{kDumpPath,
                           "public abstract class l/A {\n",
                           {"\tpublic fun <init> (I)V", "\tpublic static final field MAX I",
                            "\tpublic final fun getSize ()I", "\tprotected fun load (J)V",
                            "\tpublic abstract fun load (Ljava/lang/String;)Ll/A;",
                            "\tpublic synthetic fun old ()V"},
                           "}\n",
                           "public fun wide ({})V",
                           "I"},
                    Sample{kShippedPath,
                           "#nullable enable\nN.A<T>\n",
                           {"N.A<T>.A(int size) -> void", "const N.A<T>.Max = 3 -> int",
                            "N.A<T>.Size.get -> int", "virtual N.A<T>.Load(long at = 0) -> void",
                            "~abstract N.A<T>.Load(string path) -> T", "[N001]static N.A<T>.Old() -> void"},
                           "",
                           "N.A<T>.Wide({}int last) -> void",
                           "int a, "}),
    [](const auto& item) { return item.index == 0 ? "Kotlin" : "DotNet"; });

TEST_P(TypedFiles, HowAFileIsSavedIsNoise) {
  const Sample& sample = GetParam();
  const Files clean = sample.with(sample.lines);
  const std::string& text = clean.at(sample.path);
  std::vector<std::string> mixed = sample.lines;
  mixed.push_back(mixed[1]);
  std::ranges::reverse(mixed);
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
        "\n" + replaced(text, "\n", " \n\n"), replaced(text, "\t", "    ") + " ",
        text.substr(0, text.size() - 1), sample.with(mixed).at(sample.path)}) {
    const Review review = compare(clean, {{sample.path, saved}});
    EXPECT_THAT(lines_of(review), IsEmpty()) << saved;
    EXPECT_TRUE(review.files.at(0).cosmetic) << saved;
  }
}

TEST_P(TypedFiles, AnyOneLineIsReportedBothWays) {
  const Sample& sample = GetParam();
  for (std::size_t i = 0; i < sample.lines.size(); ++i) {
    std::vector<std::string> fewer = sample.lines;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    const Review lost = compare(sample.with(sample.lines), sample.with(fewer));
    const Review gained = compare(sample.with(fewer), sample.with(sample.lines));
    ASSERT_EQ(lost.findings.size(), 1U) << sample.lines[i];
    ASSERT_EQ(gained.findings.size(), 1U) << sample.lines[i];
    EXPECT_EQ(lost.findings[0].severity, Severity::kBreaking) << sample.lines[i];
    EXPECT_EQ(lost.findings[0].rule->event, Event::kRemoved);
    EXPECT_EQ(gained.findings[0].rule->event, Event::kAdded);
    EXPECT_EQ(gained.findings[0].symbol, lost.findings[0].symbol);
  }
}

TEST_P(TypedFiles, AnEmptyFileIsAnEmptyApi) {
  const Review review = compare(GetParam().with(GetParam().lines), {{GetParam().path, ""}});
  EXPECT_THAT(lines_of(review), ElementsAre(HasSubstr("breaking class.removed")));
}

TEST_P(TypedFiles, WhatCannotBeReadIsNamedAndRemovesNothing) {
  const Sample& sample = GetParam();
  const Files clean = sample.with(sample.lines);
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean.at(sample.path)) utf16 += {c, '\0'};
  std::string parameters;
  for (std::size_t i = 0; i <= kMaxParameters; ++i) parameters += sample.parameter;
  for (const auto& [after, cause] : std::vector<std::pair<Files, std::string>>{
           {sample.with({"<<<<<<< ours", sample.lines[0], "=======", ">>>>>>> theirs"}), "merge conflict"},
           {{{sample.path, utf16}}, "UTF-16"},
           {sample.with({replaced(sample.wide, "{}", parameters)}), "more than 1000 parameters"}}) {
    const Review review = compare(clean, after);
    EXPECT_THAT(review.findings, IsEmpty()) << cause;
    ASSERT_EQ(review.diagnostics.size(), 1U) << cause;
    EXPECT_THAT(review.diagnostics[0].message, HasSubstr(cause));
    EXPECT_FALSE(summarize(review).complete);
  }
}

}  // namespace
}  // namespace gitapi::test
