// The gate on Python that is read from its source, with no API file.
#include "library.h"

namespace gitapi::test {
namespace {

constexpr const char* kPay = "def pay(order): pass\n";
constexpr const char* kPayAndRefund = "def pay(order): pass\ndef refund(order): pass\n";

TEST(Source, TheBaselineKnowsWhatTheReleaseHad) {
  Library lib(kWithBaseline);
  lib.write("tests/shop/cart.txt", "");
  lib.python(kPayAndRefund);
  lib.tag("v1.0.0");
  lib.change("shop/cart.py", kPayAndRefund);
  EXPECT_THAT(exits(0, lib.gitapi({"notes"})), HasSubstr("suggested version is v1.1.0"));
  lib.change("shop/cart.py", kPay);
  lib.check(0);
  lib.python(kPay);
  lib.check(1);
}

TEST(Source, AParameterDoesNotGoBehindAHiddenSignature) {
  Library lib;
  lib.write(".gitapi.toml", "[gate]\nbaseline = 'release'\n");
  lib.change("shop/__init__.py", "def pay(sum, tip=1): pass\n");
  lib.tag("v1.0.0");
  lib.change("shop/__init__.py", "def pay(*args, **kwargs): pass\n");
  lib.check(0);
  lib.change("shop/__init__.py", "def pay(sum): pass\n");
  lib.check(1);
}

TEST(Source, ANameDoesNotGoInTwoSteps) {
  const std::vector<std::pair<std::string, std::string>> demotions = {
      {"leaves __all__", std::string("__all__ = ['pay']\n") + kPayAndRefund},
      {"moves", std::string("from ._undo import refund\n") + kPay},
      {"is left to __getattr__",
       std::string(kPay) + "def __getattr__(name): return globals()['_' + name]\n"}};
  for (const auto& [how, demoted] : demotions) {
    SCOPED_TRACE(how);
    Library lib;
    lib.write("shop/__init__.py", "");
    lib.write("shop/_undo.py", "def refund(order): pass\n");
    lib.change("shop/cart.py", kPayAndRefund);
    lib.tag("v1.0.0");
    lib.change("shop/cart.py", demoted);
    lib.check(0);
    lib.change("shop/cart.py", kPay);
    EXPECT_THAT(lib.check(1), HasSubstr("shop.cart.refund"));
  }
}

TEST(Source, AWarningCountsAsADeprecation) {
  Library lib("gate.deprecated_for = 1");
  lib.write("shop/old.py",
            "from typing_extensions import deprecated\n@deprecated('Import shop')\ndef ship(): pass\n");
  lib.python(std::string("import warnings\n") + kPay +
             "def refund(order):\n    warnings.warn('Call undo', DeprecationWarning)\n");
  lib.tag("v1.0.0");
  lib.remove("shop/old.py");
  lib.python(kPay);
  lib.check(0);
  lib.python("");
  lib.check(1);
}

TEST(Source, AChangeCannotStopItsOwnReading) {
  for (const char* policy :
       {"python.packages = []", "python.exclude = ['shop.cart']", "python.packages = ['other']",
        "folders.excluded = ['shop']", "python = {packages = ['shop'], paths = ['old']}"}) {
    SCOPED_TRACE(policy);
    Library lib;
    lib.write("other/__init__.py", kPay);
    lib.write("shop/cart.py", kPayAndRefund);
    lib.python(kPay);
    if (std::string_view(policy).find("'old'") != std::string_view::npos)
      lib.write("old/shop/__init__.py", kPay);
    lib.change(".gitapi.toml", policy);
    EXPECT_THAT(lib.check(1), HasSubstr("no longer tracked"));
    exits(0, lib.gitapi({"accept", "HEAD~1", "--reason", "It is private"}));
    lib.write("entries.toml", read_file(lib.path(".gitapi.toml")).substr(std::string_view(policy).size()));
    lib.check(0, {"--config", "entries.toml"});
    lib.change("shop/cart.py", kPay);
    EXPECT_THAT(exits(1, lib.gitapi({"check", "HEAD~2"})), HasSubstr("shop.cart.refund"));
  }
}

}  // namespace
}  // namespace gitapi::test
