// The readers of Kotlin and C# declarations, and what findings and listings take from them.
#include <gmock/gmock.h>

#include "formats/typed/source/outline.h"
#include "gitapi/model/limits.h"
#include "support/compare.h"

namespace gitapi::test {
namespace {

using formats::typed::source::Declared;
using formats::typed::source::outline_csharp;
using formats::typed::source::outline_kotlin;

// "a.A{f(x: Int=):3}": names, parameters and lines.
std::string sketch_of(const Declared& declared) {
  std::string text = declared.form == Declared::Form::kConstructor ? "new" : declared.name;
  std::vector<std::string> parts;
  for (const auto& param : declared.params)
    parts.push_back(param.name + ": " + param.type + (param.has_default ? "=" : ""));
  if (!parts.empty()) text += "(" + join(parts, ", ") + ")";
  parts.clear();
  for (const Declared& member : declared.members) parts.push_back(sketch_of(member));
  return text + (parts.empty() ? "@" + std::to_string(declared.line) : "{" + join(parts, " ") + "}");
}

std::string sketch_of(const std::shared_ptr<const formats::typed::source::Outline>& outline) {
  std::vector<std::string> parts;
  for (const auto& [symbol, declared] : outline->index()) {
    if (declared->outer == nullptr) parts.push_back(declared->space + "." + sketch_of(*declared));
  }
  return join(parts, " ");
}

TEST(KotlinSource, PassesBodiesStringsAndComments) {
  EXPECT_EQ(sketch_of(outline_kotlin(R"kt(@file:JvmName("Io")
package a.b
/* outer /* fun nested() */ { */
val text = "${listOf("}").map { '"' }} \" {" + """ { "${'$'}" """"
fun <T> List<T>.`is it`(value: Map<T, Int> = mapOf<T, Int>(), vararg rest: suspend T.() -> Unit) =
    object : Runnable { override fun run() {} }
enum class E(val open: Boolean) : I by impl {
    ONE(true) { fun hidden() {} }, TWO(false);
    var size: Int = 0
        private set
    companion object { fun of(name: String) = E::class }
}
)kt")),
            "a.b.E{open@7 new(open: Boolean)@7 ONE@8 TWO@8 size@9 Companion{of(name: String)@11}} "
            "a.b.is it(: List<T>, value: Map<T, Int>=, rest: suspend T.() -> Unit)@5 a.b.text@4");
}

TEST(CSharpSource, PassesBodiesStringsAndBranches) {
  EXPECT_EQ(sketch_of(outline_csharp(R"cs(using X = System.Text;
namespace A { namespace B {
#region It's here
public partial class Map<K, V> : Base<(K, V)> where K : struct {
  const string Text = @"a\"" }" + $"{Join("}", '{')} {{" + """ "}" """;
  public Map(in K key, params V[] all) : base(new() { 1 }) { }
  public (int, V?) this[K @class] { get => default; }
  public static bool operator <(Map<K, V> a, Map<K, V> b) => a.Count < b.Count;
  void IDisposable.Dispose() {
#if NET
    using (var a = 1) {
#else
    using (var b = 2) {
#endif
  } }
  public delegate void Done<T>(T result = default);
} } }
)cs")),
            "A.B.Map{Text@5 new(key: K, all: V[])@6 this(class: K)@7 operator(a: Map<K, V>, b: Map<K, V>)@8 "
            "Dispose@9 Done(result: T=)@16}");
}

TEST(Source, WhatNestsTooDeeplyDeclaresNothing) {
  const auto nested = [](int depth) {
    std::string text;
    for (int i = 0; i < depth; ++i) text += "class A {";
    return text + std::string(static_cast<std::size_t>(depth), '}');
  };
  for (const auto outline : {outline_kotlin, outline_csharp}) {
    EXPECT_EQ(outline(nested(kMaxNesting))->index().size(), static_cast<std::size_t>(kMaxNesting));
    EXPECT_TRUE(outline(nested(100'000))->index().empty());
  }
}

TEST(Source, GivesAFindingItsNamesItsLineAndItsDeprecation) {
  const auto side = [](const std::string& descriptor, const std::string& function) {
    return Files{{"m/api/m.api",
                  "public final class l/IoKt {\n\tpublic static final fun read " + descriptor + "\n}\n"},
                 {"m/src/Io.kt", "package l\n\n" + function}};
  };
  const Review review = compare(
      side("(I)V",
           "@Deprecated(\"Use \\\"load\\\" \" +\n\"instead\", ReplaceWith(\"x\"))\nfun read(size: Int) {}"),
      side("(J)V", "fun read(size: Long) {}"));
  ASSERT_EQ(review.findings.size(), 1U);
  const Finding& finding = review.findings[0];
  EXPECT_EQ(finding.deprecation, "Use \"load\" instead");
  EXPECT_EQ(finding.signature_after.text(), "(size: Long)");
  EXPECT_EQ(finding.occurrences[0].source_file, "m/src/Io.kt");
  EXPECT_EQ(finding.occurrences[0].source_line, 3);

  const auto alone = [](Files files) {
    files.erase("m/src/Io.kt");
    return files;
  };
  EXPECT_EQ(compare(alone(side("(I)V", "")), alone(side("(J)V", ""))).findings.at(0).fingerprint,
            finding.fingerprint);
}

TEST(Source, AnAdditionUnderAnOptInMarkerIsExperimental) {
  const std::string dump = "public final class l/IoKt {\n\tpublic static final fun read ()V\n";
  const std::string source = "package l\nfun read() {}\n";
  const Review review = compare(
      {{"m/api/m.api", dump + "}\n"}, {"m/src/Other.kt", source}},
      {{"m/api/m.api", dump + "\tpublic static final fun peek ()V\n\tpublic static final fun skip ()V\n}\n"},
       {"m/src/Other.kt", source + "@ExperimentalIoApi fun peek() {}\nfun skip() {}\n"}});
  ASSERT_EQ(review.findings.size(), 2U);
  for (const Finding& finding : review.findings)
    EXPECT_EQ(finding.stability,
              finding.symbol == "l.IoKt.peek" ? Stability::kExperimental : Stability::kStable);
}

TEST(Overrides, OneThatFollowsItsBaseToANewParameterIsPartOfThatChange) {
  const auto side = [](const std::string& base, const std::string& heir) {
    return Files{{"api/l.api",
                  "public class l/Base {\n" + base + "}\npublic class l/Heir : l/Base {\n" + heir + "}\n"}};
  };
  const std::string narrow = "\tpublic fun run (I)V\n";
  const std::string wide = "\tpublic fun run (IJ)V\n";
  const Review review =
      compare(side(narrow, narrow),
              side("\tpublic synthetic fun run (I)V\n" + wide +
                       "\tpublic static synthetic fun run$default (Ll/Base;IJILjava/lang/Object;)V\n",
                   wide));
  ASSERT_EQ(review.findings.size(), 3U);
  EXPECT_EQ(review.findings[0].headline, "l.Base.run: new optional parameter #2 of type Long");
  EXPECT_EQ(review.findings[1].part_of, review.findings[0].fingerprint);
  EXPECT_EQ(review.findings[2].part_of, review.findings[0].fingerprint);
}

TEST(Klib, AFindingKeepsTheJvmsFingerprintAndNamesItsTargets) {
  const Files before = {
      {"api/l.api", "public final class l/IoKt {\n\tpublic static final fun read ()V\n}\n"}};
  const Files after = {{"api/l.api", ""}};
  const auto with_klib = [](Files files, const std::string& lines) {
    files["api/l.klib.api"] = "// Klib ABI Dump\n// Targets: [iosArm64, js, wasmJs]\n" + lines;
    return files;
  };
  const Review review =
      compare(with_klib(before, "// Targets: [js, wasmJs]\nfinal fun l/read() // l/read|read(){}[0]\n"),
              with_klib(after, ""));
  ASSERT_EQ(review.findings.size(), 1U);
  EXPECT_EQ(review.findings[0].fingerprint, compare(before, after).findings.at(0).fingerprint);
  EXPECT_THAT(review.findings[0].targets.get(), testing::ElementsAre("jvm", "js", "wasmJs"));
}

TEST(Klib, SoDoesOneThatFollowsFromASupertype) {
  const auto side = [](bool has_read, bool has_klib) {
    const std::string in_dump = has_read ? "\tpublic fun read (I)V\n" : "";
    const auto in_klib = [&](const std::string& owner) {
      return has_read ? "    open fun read(kotlin/Int) // l/" + owner + ".read|read(kotlin.Int){}[0]\n" : "";
    };
    Files files = {{"api/l.api",
                    "public class l/A {\n" + in_dump + "}\n\npublic class l/B : l/A {\n" + in_dump + "}\n"}};
    if (has_klib) {
      files["api/l.klib.api"] = "// Klib ABI Dump\n// Targets: [js]\nopen class l/A { // l/A|null[0]\n" +
                                in_klib("A") + "}\nopen class l/B : l/A { // l/B|null[0]\n" + in_klib("B") +
                                "}\n";
    }
    return files;
  };
  const auto fingerprints = [&](bool has_klib) {
    std::set<std::string> all;
    for (const Finding& finding : compare(side(false, has_klib), side(true, has_klib)).findings)
      all.insert(finding.fingerprint);
    return all;
  };
  EXPECT_EQ(fingerprints(true), fingerprints(false));
}

}  // namespace
}  // namespace gitapi::test
