#include <nlohmann/json.hpp>

#include "../shop.h"

namespace gitapi::test {
namespace {

constexpr const char* kBaselinePolicy = "[gate]\nbaseline = 'release'\n";

// What a module exports in the release, on main, and after the change. The change always breaks main.
struct BaselineCase {
  const char* name;
  std::vector<std::string> released;
  std::vector<std::string> base;
  std::vector<std::string> head;
  int exit_code;
};

void PrintTo(const BaselineCase& each, std::ostream* out) { *out << each.name; }  // NOLINT

const std::vector<BaselineCase> kBaselineCases = {
    {"NewFunctionTakenBack", {}, {"ship(order)"}, {}, 0},
    {"ReleasedFunctionRemoved", {"ship(order)"}, {"ship(order)"}, {}, 1},
    {"NewFunctionReshaped", {}, {"ship(order)"}, {"ship(box, order)"}, 0},
    {"NewFunctionRenamed", {}, {"ship_order(order, by, to)"}, {"ship_orders(order, by, to)"}, 0},
    {"ReleasedFunctionRenamed",
     {"ship_order(order, by, to)"},
     {"ship_order(order, by, to, fast=0)"},
     {"ship_orders(order, by, to, fast=0)"},
     1},
    {"NewParameterTakenBack", {"ship(order)"}, {"ship(order, fast=0)"}, {"ship(order)"}, 0},
    {"NewParameterRenamed", {"ship(order)"}, {"ship(order, fast=0)"}, {"ship(order, faster=0)"}, 0},
    {"NewParameterPushedAlong", {"ship(order)"}, {"ship(order, fast=0)"}, {"ship(order, box=1, fast=0)"}, 0},
    {"NewParameterMadeRequired", {"ship(order)"}, {"ship(order, fast=0)"}, {"ship(order, fast)"}, 1},
    {"NewDefaultTakenBack", {"ship(order, by)"}, {"ship(order, by=air)"}, {"ship(order, by)"}, 0},
    {"NewKwargsTakenBack", {"ship(order)"}, {"ship(order, **options)"}, {"ship(order)"}, 0},
    {"ReleasedParameterBesideANewOne",
     {"ship(order, by=air)"},
     {"ship(order, by=air, fast=0)"},
     {"ship(order, fast=0)"},
     1},
    {"NewParameterMovedAhead",
     {"ship(order, by=air)"},
     {"ship(order, by=air, fast=0)"},
     {"ship(order, fast=0, by=air)"},
     1},
    {"EarlierBreakIsNotBlamed",
     {"ship(order, by=air)", "pack(box)"},
     {"ship(order, fast=0)"},
     {"ship(order)"},
     0},
    {"EarlierBreakIsTakenBack", {"ship(order)"}, {"ship(order, by)"}, {"ship(order)"}, 0},
    {"EarlierBreakIsRenamed", {"ship(order)"}, {"ship(order, carrier)"}, {"ship(order, carriers)"}, 0},
    {"EarlierBreakIsMadeWorse",
     {"ship(order, by=air)"},
     {"ship(order, box=1, by=air)"},
     {"ship(order, box, by=air)"},
     1},
    {"RenameIsTakenBack",
     {"ship_order(order, by, to)"},
     {"ship_orders(order, by, to)"},
     {"ship_order(order, by, to)"},
     0},
    {"RenamedAgain",
     {"ship_order(order, by, to)"},
     {"ship_orders(order, by, to)"},
     {"ship_all_orders(order, by, to)"},
     0},
    {"RenamedThenRemoved", {"ship_order(order, by, to)"}, {"ship_orders(order, by, to)"}, {}, 1},
    {"RenamedThenLosesAReleasedParameter",
     {"ship_order(order, by, to)"},
     {"ship_orders(order, by, to)"},
     {"ship_orders(order, by)"},
     1},
    {"RenamedThenLosesANewParameter",
     {"ship_order(order, by, to)"},
     {"ship_orders(order, by, to, fast=0)"},
     {"ship_orders(order, by, to)"},
     0},
    {"ParameterRenamedThenRemoved",
     {"ship(order, carrier=0)"},
     {"ship(order, carriers=0)"},
     {"ship(order)"},
     1},
    {"ParameterThatKwargsTook", {"ship(order, **options)"}, {"ship(order, by=air)"}, {"ship(order)"}, 1},
    {"ParameterThatVarargsTook", {"ship(order, *rest)"}, {"ship(order, by=air)"}, {"ship(order)"}, 1},
    {"ParameterThatKwargsTookIsPushedAlong",
     {"ship(order, **options)"},
     {"ship(order, by=air)"},
     {"ship(order, box=1, by=air)"},
     0},
    {"ReleasedWithAHiddenSignature", {"ship(*args, **kwargs)"}, {"ship(order, by)"}, {"ship(order)"}, 1},
};

class BaselineOf : public testing::TestWithParam<BaselineCase> {};
INSTANTIATE_TEST_SUITE_P(Edits, BaselineOf, testing::ValuesIn(kBaselineCases),
                         [](const auto& each) { return each.param.name; });

TEST_P(BaselineOf, FailsOnlyWhereTheReleasesUsersLoseSomething) {
  Shop shop;
  const auto export_too = [&](std::vector<std::string> members) {
    members.emplace_back(kPrice);
    shop.export_only(members);
  };
  export_too(GetParam().released);
  shop.tag("v1.0.0");
  export_too(GetParam().base);
  export_too(GetParam().head);
  exits(GetParam().exit_code, shop.gitapi({"check", "HEAD~1", "--baseline", "release"}));
  const bool hints =
      exits(1, shop.gitapi({"check", "HEAD~1"})).find("baseline = \"release\"") != std::string::npos;
  EXPECT_EQ(hints, GetParam().exit_code == 0);
}

// v1.0.0 has price and refund, and main has added ship since.
class Released : public testing::Test {
 protected:
  Released() {
    shop.tag("v1.0.0");
    shop.checkout("main");
    shop.export_only({kPrice, kRefund, "ship(order)"});
    shop.branch("change");
  }

  std::string check(int code) { return exits(code, shop.gitapi({"check", "main"})); }

  Shop shop{kBaselinePolicy};
};

TEST_F(Released, ReportsSetUnreleasedBreaksApart) {
  shop.export_only({kPrice});
  EXPECT_THAT(check(1),
              testing::ContainsRegex(
                  "shop.refund.*Unreleased breaks, which pass:.*shop.ship.*1 change breaks the stable API.*"
                  "1 unreleased change passes, since it breaks nothing in v1.0.0"));
  EXPECT_THAT(exits(1, shop.gitapi({"review", "main", "--dry-run"})),
              testing::ContainsRegex("shop.refund.*#### Unreleased breaks, which pass.*shop.ship"));
  const auto review = nlohmann::json::parse(shop.gitapi({"check", "main", "--format", "json"}).out);
  EXPECT_FALSE(review["findings"][0].contains("unreleased"));
  EXPECT_EQ(review["findings"][1]["unreleased"], true);
  EXPECT_EQ(review["verdict"]["failing"].size(), 1U);
  EXPECT_EQ(review["verdict"]["baseline"], "v1.0.0");
}

TEST_F(Released, TheFlagOverridesThePolicyAndTheIndexIsJudgedToo) {
  shop.write_exports({kPrice, kRefund});
  shop.git({"add", "."});
  exits(0, shop.gitapi({"check", "--staged"}));
  exits(1, shop.gitapi({"check", "--staged", "--baseline", "base"}));
}

TEST_F(Released, AReleaseOnItsOwnBranchCounts) {
  shop.branch("r1.1", "main");
  shop.commit("Set the version");
  shop.tag("v1.1.0");
  shop.checkout("change");
  shop.export_only({kPrice, kRefund});
  check(1);
}

TEST_F(Released, AReleaseThatTheBranchIsBehindCounts) {
  shop.export_only({kPrice, kRefund});
  check(0);
  shop.checkout("main");
  shop.commit("Set the version");
  shop.tag("v1.1.0");
  shop.checkout("change");
  check(1);
}

TEST_F(Released, ATagOnTheChangeItselfDoesNotExcuseIt) {
  shop.export_only({kPrice, "ship(order)"});
  shop.tag("v2.0.0");
  check(1);
  shop.commit("Start on the next release");
  check(1);
}

TEST_F(Released, ANameIsUnreleasedOnlyOnTheSurfaceWhereItIsNew) {
  shop.write("api/v2/shop.pbtxt", module_golden("shop", {kPrice}));
  shop.commit("Add v2");
  shop.tag("v1.1.0");
  shop.write("api/v2/shop.pbtxt", module_golden("shop", {kPrice, kRefund}));
  const std::string base = shop.commit("Offer refunds in v2");
  shop.write("api/v2/shop.pbtxt", module_golden("shop", {kPrice}));
  shop.commit("Take them back");
  exits(0, shop.gitapi({"check", base}));
  shop.export_only({kPrice, "ship(order)"});
  exits(1, shop.gitapi({"check", base}));
}

TEST_F(Released, AMovedFolderChangesNeitherVerdict) {
  shop.git({"mv", "api/v1", "api/current"});
  shop.write("api/current/shop.pbtxt", module_golden("shop", {kPrice, kRefund}));
  shop.commit("Move the goldens");
  check(0);
  shop.write("api/current/shop.pbtxt", module_golden("shop", {kPrice}));
  shop.commit("Remove refund");
  check(1);
}

TEST_F(Released, WithoutAReleaseTheGateJudgesAsUsualAndSaysWhy) {
  shop.export_only({kPrice, kRefund});
  EXPECT_THAT(exits(1, TestRepo(shop, {"--no-tags"}).gitapi({"check", "origin/main"})),
              AllOf(HasSubstr("without the baseline"), HasSubstr("git fetch --tags")));
}

TEST(Baseline, AReleaseThatDoesNotShowItsApiExcusesNothing) {
  const std::map<std::string, std::pair<std::string, std::string>> releases = {
      {"has no API files", {"README", "text"}},
      {"has no API files for shop", {"ops/base_api/api_def_Pay.pbtxt", api_def("Pay", "Pays.")}},
      {"cannot be read", {kGolden, "path: \"shop\"\ntf_module {\n"}}};
  for (const auto& [why, file] : releases) {
    TestRepo repo;
    repo.write(file.first, file.second);
    repo.commit("Release");
    repo.tag("v1.0.0");
    repo.write(kGolden, module_golden("shop", {kPrice, kRefund}));
    repo.commit("Record the API");
    repo.write(kGolden, module_golden("shop", {kPrice}));
    repo.commit("Remove refund");
    EXPECT_THAT(exits(1, repo.gitapi({"check", "HEAD~1", "--baseline", "release"})), HasSubstr(why));
  }
}

}  // namespace
}  // namespace gitapi::test
