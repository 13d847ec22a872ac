#include "library.h"

namespace gitapi::test {
namespace {

// `refund` is absent, plain or deprecated.
class DeprecatedFor : public testing::Test {
 protected:
  void exports(const std::string& refund) {
    lib.change("api/golden/shop.pbtxt",
               "path: \"shop\"\nrecorded: 1\ntf_module {\n" + function("pay", "") + refund + "}\n");
  }
  static std::string function(const std::string& name, const std::string& more,
                              const std::string& parameters = "order") {
    return "member_method { name: \"" + name + "\" argspec: \"" + argspec(parameters) + "\" " + more + " }\n";
  }
  std::string removal(int code) {
    exports("");
    std::string output = lib.check(code);
    lib.git({"reset", "--hard", "HEAD~1"});
    return output;
  }
  std::string removable() const { return exits(0, lib.gitapi({"ls", "--deprecated"})); }

  Library lib{"[gate]\ndeprecated_for = 2\n"};
  const std::string mark = "deprecated: \"Call undo instead\"";
  const std::string plain = function("refund", "");
  const std::string deprecated = function("refund", mark);
};

TEST_F(DeprecatedFor, ARemovalPassesOnceEnoughFeatureReleasesHaveWarned) {
  exports(plain);
  lib.tag("v1.0.0");
  EXPECT_THAT(
      removal(1),
      HasSubstr("shop.refund is not deprecated. Deprecate it now, and it may go once v1.2.0 is out."));
  exports(deprecated);
  EXPECT_THAT(removal(1), AllOf(HasSubstr("too early"), HasSubstr("once v1.2.0 is out")));
  for (const char* tag : {"v1.0.1", "v1.1.0", "v1.1.1", "v1.2.0-rc1"}) lib.release(tag);
  EXPECT_THAT(removal(1), AllOf(HasSubstr("only since v1.1.0"), HasSubstr("once v1.2.0 is out")));
  EXPECT_THAT(removable(), AllOf(Not(HasSubstr("refund")), HasSubstr("once v1.2.0 is out")));
  lib.release("v2.0.0");
  EXPECT_THAT(removal(0), HasSubstr("deprecated for 2 feature releases, since v1.1.0"));
  EXPECT_THAT(removable(),
              AllOf(HasSubstr("shop.refund(order)  deprecated: Call undo instead"), Not(HasSubstr("pay"))));
  exports("");
  EXPECT_THAT(exits(0, lib.gitapi({"notes"})), HasSubstr("Call undo instead"));
}

TEST_F(DeprecatedFor, AReleaseThatTookTheWarningBackStartsTheCountAgain) {
  exports(deprecated);
  for (const char* tag : {"v1.0.0", "v1.1.0"}) lib.release(tag);
  exports(plain);
  lib.tag("v1.1.1");
  removal(1);
}

TEST_F(DeprecatedFor, NoOtherBreakToADeprecatedFunctionPasses) {
  exports(deprecated);
  for (const char* tag : {"v1.0.0", "v1.1.0"}) lib.release(tag);
  exports(function("refund", mark, ""));
  lib.check(1);
}

TEST_F(DeprecatedFor, AnOpAndAnEndpointAreDeprecatedByTheirApiDefs) {
  const std::string kept = "endpoint { name: \"math.Clip\" }";
  lib.write("ops/base_api/api_def_Clip.pbtxt", api_def("Clip", "Limits values."));
  lib.write("ops/base_api/api_def_Sort.pbtxt",
            api_def("Sort", "Orders.", "deprecation_message: \"Use TopK\""));
  lib.write("ops/java_api/api_def_Sort.pbtxt", "op { graph_op_name: \"Sort\" }");
  const auto endpoints = [&](const std::string& text) {
    lib.change("ops/java_api/api_def_Clip.pbtxt", "op { graph_op_name: \"Clip\" " + text + " }");
  };
  endpoints(kept + " endpoint { name: \"Clip\" deprecated: true } endpoint { name: \"core.Clip\" }");
  for (const char* tag : {"v1.0.0", "v1.1.0"}) lib.release(tag);
  for (const char* folder : {"base_api", "java_api"})
    lib.remove(std::string("ops/") + folder + "/api_def_Sort.pbtxt");
  endpoints(kept + " endpoint { name: \"core.Clip\" }");
  lib.check(0);
  EXPECT_THAT(exits(0, lib.gitapi({"notes"})), HasSubstr("Use TopK"));
  endpoints(kept);
  lib.check(1);
}

TEST_F(DeprecatedFor, InKotlinEachOverloadAndPropertyGoesByItsOwnMark) {
  const auto declare = [&](const std::string& source, const std::string& members) {
    lib.write("core/src/main/kotlin/Box.kt", "package p\npublic class Box {\n" + source + "}\n");
    lib.change("core/api/core.api",
               "public final class p/Box {\n\tpublic fun <init> ()V\n" + members + "}\n");
  };
  const std::string kept_source = "  public fun put(text: String) {}\n";
  const std::string kept = "\tpublic final fun put (Ljava/lang/String;)V\n";
  declare(
      kept_source +
          "  @Deprecated(\"Put text\") public fun put(count: Int) {}\n"
          "  @Deprecated(\"Count it\") public var size: Int = 0\n",
      kept +
          "\tpublic final fun put (I)V\n\tpublic final fun getSize ()I\n\tpublic final fun setSize (I)V\n");
  for (const char* tag : {"v1.0.0", "v1.1.0"}) lib.release(tag);
  declare(kept_source, kept);
  lib.check(0);
  declare("", "");
  lib.check(1);
}

TEST_F(DeprecatedFor, TakesANumberOfReleases) {
  exports(plain);
  for (const char* value : {"0", "'2'", "true"}) {
    lib.write("policy.toml", std::string("gate.deprecated_for = ") + value);
    EXPECT_THAT(exits(2, lib.gitapi({"ls", "--config", "policy.toml"})),
                HasSubstr("number of feature releases"));
  }
}

}  // namespace
}  // namespace gitapi::test
