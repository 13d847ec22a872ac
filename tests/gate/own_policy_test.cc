// A change must not switch the gate off for itself, or for the next one.
#include "shop.h"

namespace gitapi::test {
namespace {

constexpr const char* kRecords = "[record]\npackages = ['shop']\noutput = 'api/v1'\n";

TEST(OwnPolicy, LeavingAModuleOutFailsUntilItIsAccepted) {
  Shop shop(kRecords);
  shop.write("api/v1/shop.cart.pbtxt", module_golden("shop.cart", {"add(item)"}));
  shop.export_only({kPrice, "cart: module"});
  shop.remove("api/v1/shop.cart.pbtxt");
  shop.write(".gitapi.toml", std::string(kRecords) + "exclude = ['shop.c*', 'shop.absent']\n");
  shop.commit("Record less");
  EXPECT_THAT(exits(1, shop.gitapi({"check", "HEAD~1"})), HasSubstr("shop.cart is no longer tracked"));
  exits(0, shop.gitapi({"accept", "HEAD~1", "--reason", "It is private"}));
  exits(0, shop.gitapi({"check", "HEAD~1", "--config", ".gitapi.toml"}));
}

TEST(OwnPolicy, SoDoesLeavingAFolderOutButNoOtherEdit) {
  Shop shop;
  shop.write(".gitapi.toml", "folders.excluded = ['third_party']\ngate.label = 'ok'");
  shop.commit("Add a policy");
  exits(0, shop.gitapi({"check", "main"}));
  shop.write(".gitapi.toml", "folders.excluded = ['api']");
  shop.git({"add", "."});
  EXPECT_THAT(exits(1, shop.gitapi({"check", "--staged"})), HasSubstr("shop is no longer tracked"));
}

TEST(OwnPolicy, GoldensThatAreLeftBehindDoNotStandInForTheNewOnes) {
  for (const std::string folder : {"docs/api", "api/v1/new"}) {
    Shop shop(kRecords);
    shop.write(".gitapi.toml", "[record]\npackages = ['shop']\noutput = '" + folder + "'\n");
    shop.write(folder + "/shop.pbtxt", module_golden("shop", {kPrice, kRefund}));
    shop.commit("Record elsewhere");
    EXPECT_THAT(exits(0, shop.gitapi({"check", "main"})), HasSubstr("delete them"));
    shop.write(folder + "/shop.pbtxt", module_golden("shop", {kPrice}));
    shop.commit("Remove refund");
    EXPECT_THAT(exits(1, shop.gitapi({"check", "main"})), HasSubstr("shop.refund"));
  }
}

TEST(OwnPolicy, OneThatCannotBeReadIsNamed) {
  Shop shop;
  shop.write(".gitapi.toml", "[gate]\nfail-on = 'risky'\n");
  shop.commit("Add a policy");
  EXPECT_THAT(exits(0, shop.gitapi({"check", "main"})), HasSubstr("unknown key 'fail-on'"));
}

}  // namespace
}  // namespace gitapi::test
