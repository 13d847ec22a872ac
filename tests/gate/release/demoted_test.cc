// A released name must not vanish through checks that each pass.
#include "library.h"

namespace gitapi::test {
namespace {

// A recorded module, in which a name that starts with '~' can be reached and is not public.
std::string recorded(const std::vector<std::string>& functions) {
  std::string text = "path: \"shop\"\nrecorded: 1\ntf_module {\n";
  for (const std::string& function : functions) {
    const bool is_unlisted = function.starts_with('~');
    const std::size_t open = function.find('(');
    text += "member_method { name: \"" + function.substr(is_unlisted ? 1 : 0, open - (is_unlisted ? 1 : 0)) +
            "\" argspec: \"" + argspec(function.substr(open + 1, function.size() - open - 2)) + '"' +
            (is_unlisted ? " unlisted: true }\n" : " }\n");
  }
  return text + "}\n";
}

class Demoted : public testing::TestWithParam<bool> {
 protected:
  void exports(const std::vector<std::string>& functions) {
    lib.change("api/golden/shop.pbtxt", recorded(functions));
  }
  void project(const std::string& shipped, const std::string& unshipped) {
    lib.write("Lib/PublicAPI.Shipped.txt", "N.Pool\nN.Pool.Pool() -> void\n" + shipped);
    lib.change("Lib/PublicAPI.Unshipped.txt", unshipped);
  }
  static bool has_baseline() { return GetParam(); }

  Library lib{has_baseline() ? kWithBaseline : ""};
  const std::string drain = "N.Pool.Drain(int count) -> void\n";
};
INSTANTIATE_TEST_SUITE_P(Baseline, Demoted, testing::Bool(),
                         [](const auto& each) { return each.param ? "With" : "Without"; });

TEST_P(Demoted, TheChangeThatEndsAnUnlistedNameFailsAndNoOther) {
  exports({"pay()", "refund(order)"});
  lib.tag("v1.0.0");
  exports({"pay()", "~refund(order)"});
  lib.check(0);
  exports({"pay()", "~refund(order)", "ship()"});
  lib.check(0);
  exports({"pay()", "ship()"});
  EXPECT_THAT(lib.check(1), HasSubstr("function shop.refund removed"));
  const std::string fingerprint = lib.json({"diff", "v1.0.0", "HEAD"})["findings"][0]["fingerprint"];
  lib.check(0, {"--accept=" + fingerprint});
  exports({"pack()", "pay()", "ship()"});
  lib.check(0);
}

TEST_P(Demoted, AReleaseInBetweenFreesTheName) {
  exports({"pay()", "refund(order)"});
  lib.tag("v1.0.0");
  exports({"pay()", "~refund(order)"});
  lib.tag("v2.0.0");
  lib.commit("Other work");
  exports({"pay()"});
  lib.check(0);
}

TEST_P(Demoted, AnEarlierRemovalIsNotBlamedOnAMove) {
  exports({"pay()", "refund(order)"});
  lib.tag("v1.0.0");
  exports({"pay()"});
  lib.git({"mv", "api/golden", "api/current"});
  lib.commit("Move the goldens");
  lib.check(0);
}

TEST_P(Demoted, TheBaselineAlsoKeepsAnUnlistedNamesParameters) {
  exports({"pay()", "refund(order, why)"});
  lib.tag("v1.0.0");
  exports({"pay()", "~refund(order, why)"});
  exports({"pay()", "~refund(order)"});
  lib.check(has_baseline() ? 1 : 0);
}

TEST_P(Demoted, ALineThatReturnsToUnshippedIsStillReleased) {
  project(drain, "");
  lib.tag("v1.0.0");
  project("", drain);
  lib.check(0);
  project("", "");
  lib.check(1);
}

TEST_P(Demoted, APlainLineThatTheReleaseHadInUnshippedIsStableUnderTheBaseline) {
  const std::string marked = "[LIB001]N.Pool.Fill() -> void\n";
  project("", drain + marked);
  lib.tag("v1.0.0");
  project("", drain + "N.Pool.Size() -> int\n");
  lib.check(0);
  project("", drain);
  lib.check(0);
  project("", "N.Pool.Drain(long count) -> void\n");
  lib.check(has_baseline() ? 1 : 0);
  lib.git({"reset", "--hard", "HEAD~1"});
  project("", "");
  lib.check(has_baseline() ? 1 : 0);
}

TEST_P(Demoted, ShippingThatLineDoesNotMakeItUnreleased) {
  project("", drain);
  lib.tag("v1.0.0");
  project(drain, "");
  project("", "");
  lib.check(1);
}

TEST(Graduated, ABreakCountsAsStableOnceTheTargetHasMadeItSo) {
  Library lib;
  const auto write_class = [&](const std::string& name, const std::vector<std::string>& methods) {
    lib.change("api/v1/" + name + ".pbtxt", class_golden(name, {"shop.impl.Till"}, methods));
  };
  write_class("shop.experimental.Till", {"close(self)", "open(self, key)"});
  lib.branch("topic");
  write_class("shop.experimental.Till", {"open(self, key)"});
  lib.checkout("main");
  lib.commit("Other work");
  exits(0, lib.gitapi({"check", "main..topic"}));
  lib.remove("api/v1/shop.experimental.Till.pbtxt");
  write_class("shop.Till", {"close(self)", "open(self, key)"});
  exits(1, lib.gitapi({"check", "main..topic"}));
}

}  // namespace
}  // namespace gitapi::test
