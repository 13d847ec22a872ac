#include <filesystem>
#include <nlohmann/json.hpp>

#include "shop.h"

namespace gitapi::test {
namespace {

using Json = nlohmann::json;

Json json_check(const TestRepo& repo, const std::string& flag = "--no-color") {
  return Json::parse(repo.gitapi({"check", "main", "--format", "json", flag}).out);
}

TEST(Check, AFailureShowsTheWitnessAndHowToAccept) {
  Shop shop;
  shop.export_only({"price(item)", kRefund});
  const std::string fingerprint = json_check(shop)["findings"][0]["fingerprint"];
  EXPECT_THAT(
      exits(1, shop.gitapi({"check", "main"})),
      AllOf(HasSubstr("breaks shop.price("), HasSubstr("API check failed. 1 change breaks the stable API."),
            HasSubstr("api-break-approved"), HasSubstr(fingerprint),
            HasSubstr("gitapi accept main --reason")));
}

TEST(Check, AdditionsAndExperimentalBreaksAreShownAndPass) {
  Shop shop;
  shop.export_only({kPrice, kRefund, "experimental_tip(order)"});
  EXPECT_THAT(exits(0, shop.gitapi({"check", "main"})), HasSubstr("experimental_tip"));
  shop.export_only({kPrice, kRefund});
  EXPECT_THAT(exits(0, shop.gitapi({"check", "HEAD~1"})), HasSubstr("1 break is outside the stable API"));
}

TEST(Check, ABranchBehindMainIsNotBlamedForIt) {
  Shop shop;
  shop.commit("Unrelated work");
  shop.checkout("main");
  shop.export_only({kPrice, kRefund, "ship(order)"});
  shop.checkout("topic");
  for (const char* base : {"main", "main..topic", "main...topic", "main.."}) {
    EXPECT_THAT(exits(0, shop.gitapi({"check", base})), HasSubstr("The API is unchanged."));
  }
}

TEST(Check, AcceptTakesAllOrOneFinding) {
  Shop shop;
  shop.export_only({"price(item)"});
  const Json failed = json_check(shop)["verdict"];
  ASSERT_EQ(failed["failing"].size(), 2U);
  const std::string first = failed["failing"][0];
  const Json partly = json_check(shop, "--accept=" + first)["verdict"];
  EXPECT_EQ(partly["outcome"], "failed");
  EXPECT_EQ(partly["accepted"], Json::array({{{"fingerprint", first}, {"reason", "by --accept"}}}));
  exits(0, shop.gitapi({"check", "--accept", "main"}));
  EXPECT_THAT(exits(2, shop.gitapi({"check", "--accept=", "main"})), HasSubstr("--accept needs a value"));
  exits(0, shop.gitapi({"check", "--accept=shop.price", "--accept=shop.refund", "main"}));
  EXPECT_THAT(exits(1, shop.gitapi({"check", "--accept=shop.typo", "main"})),
              HasSubstr("matches no failing"));
  EXPECT_THAT(exits(2, shop.gitapi({"check", "--accept", first})), HasSubstr("--accept=" + first));
}

TEST(Check, ABranchCannotWaiveItselfButItsBaseCan) {
  Shop shop;
  shop.remove_refund();
  const std::string fingerprint = json_check(shop)["findings"][0]["fingerprint"];
  const std::string waiver = "[[accept]]\nfingerprint = '" + fingerprint + "'\nreason = 'Announced'\n";
  shop.write(".gitapi.toml", waiver);
  shop.commit("Waive it");
  exits(1, shop.gitapi({"check", "main"}));
  exits(0, shop.gitapi({"check", "main", "--config", ".gitapi.toml"}));

  shop.checkout("main");
  shop.write(".gitapi.toml", waiver);
  shop.commit("Accept it");
  EXPECT_THAT(exits(0, shop.gitapi({"check", "main...topic"})), HasSubstr("accepted: Announced"));
}

TEST(Check, EachPartOfThePolicyReachesTheVerdict) {
  for (const char* policy :
       {"gate.fail_on = 'never'", "severity.function.removed = 'risky'", "symbols.experimental = ['shop']",
        "symbols.internal = ['*.refund']", "symbols.ignored = ['shop.refund']",
        "folders.excluded = ['api/v1']", "folders.pinned = ['other']",
        "accept = [{symbol = 'shop.refund', reason = 'r'}]"}) {
    SCOPED_TRACE(policy);
    Shop shop(policy);
    shop.checkout("main");
    shop.write("other/till.pbtxt", module_golden("till", {"open()"}));
    shop.commit("Add another API");
    shop.remove_refund();
    exits(0, shop.gitapi({"check", "HEAD~1"}));
    exits(1, shop.gitapi({"check", "HEAD~1", "--config", "/dev/null"}));
  }
}

TEST(Check, KeywordOnlyParametersMayMove) {
  Shop shop("symbols.keyword_only = ['shop.price']");
  shop.export_only({"price(item, tax=0, currency=EUR)", kRefund});
  exits(0, shop.gitapi({"check", "main"}));
  exits(1, shop.gitapi({"check", "main", "--config", "/dev/null"}));
}

TEST(Check, APolicyTypoIsExitTwoWithItsLine) {
  const Shop shop("version = 1\n[severity]\n'function.remove' = 'risky'\n");
  const auto names_it = AllOf(HasSubstr(".gitapi.toml:3:"), HasSubstr("did you mean 'function.removed'?"));
  EXPECT_THAT(exits(2, shop.gitapi({"check", "main"})), names_it);
  EXPECT_THAT(exits(2, shop.gitapi({"log"})), names_it);
  EXPECT_THAT(exits(2, shop.gitapi({"check", "main", "--config", "absent"})),
              HasSubstr("'absent': No such file"));
}

TEST(Check, OtherCommandsReadTheCheckoutsPolicy) {
  Shop shop("symbols.ignored = ['shop.refund']");
  shop.remove_refund();
  EXPECT_THAT(exits(0, shop.gitapi({"-C", "api", "show"})), Not(HasSubstr("refund")));
  EXPECT_THAT(exits(0, TestRepo(shop, {"--bare"}).gitapi({"show"})), Not(HasSubstr("refund")));
  shop.remove(".gitapi.toml");
  EXPECT_THAT(exits(0, shop.gitapi({"show"})), HasSubstr("refund"));
}

TEST(Check, FetchesAPolicyThatAPartialCloneLacks) {
  Shop shop("gate.fail_on = 'never'");
  shop.remove_refund();
  shop.git({"config", "uploadpack.allowFilter", "true"});
  const TestRepo clone(shop, {"--bare", "--filter=blob:none"});
  EXPECT_THAT(exits(2, clone.gitapi({"check", "main"})), HasSubstr("--fetch"));
  exits(0, clone.gitapi({"check", "main", "--fetch"}));
}

TEST(Check, AnUnreadableFileBlocksButItsRepairPasses) {
  Shop shop;
  shop.write(kGolden, "path: \"shop\"\ntf_module {\n");
  shop.commit("Truncate it");
  EXPECT_THAT(exits(2, shop.gitapi({"check", "main", "--accept"})), HasSubstr("API check incomplete."));
  EXPECT_EQ(json_check(shop)["verdict"]["passed"], false);
  shop.export_only({kPrice, kRefund});
  EXPECT_THAT(exits(0, shop.gitapi({"check", "HEAD~1"})), HasSubstr("could not be compared"));
}

TEST(Check, NoApiFilesIsNoPass) {
  TestRepo repo;
  repo.commit("One");
  repo.commit("Two");
  EXPECT_THAT(exits(2, repo.gitapi({"check", "HEAD~1"})), HasSubstr("No API files were found"));
}

TEST(Check, AMistypedFolderIsNoPass) {
  Shop shop("folders.pinned = ['apis']");
  shop.remove_refund();
  EXPECT_THAT(exits(2, shop.gitapi({"check", "main"})), HasSubstr("the policy's [folders]"));
}

TEST(Check, AMistypedFolderBesideARightOneIsNoPass) {
  for (const std::string pin : {"apii/v1", "v1"}) {
    Shop shop("folders.pinned = ['other', '" + pin + "']");
    shop.write("other/till.pbtxt", module_golden("till", {"open()"}));
    shop.remove_refund();
    for (const char* what : {"main", "--staged"})
      EXPECT_THAT(exits(2, shop.gitapi({"check", what})), HasSubstr("did you mean 'api/v1'?"));
  }
}

TEST(Check, AnAbsentFileIsNoPassWhateverItsFolderIsCalled) {
  Shop shop;
  shop.checkout("main");
  shop.write("ops/base_api/api_def_Pay.pbtxt", api_def("Pay", "Pays."));
  shop.write("testdata/graph.pbtxt", "node {}");
  shop.commit("Add an op");
  shop.write("testdata/graph.pbtxt", "node {} node {}");
  shop.commit("Edit a test");
  shop.remove_refund();
  shop.git({"config", "uploadpack.allowFilter", "true"});
  const TestRepo clone(shop, {"--bare", "--filter=blob:none"});
  EXPECT_THAT(exits(2, clone.gitapi({"check", "HEAD~1"})), AllOf(HasSubstr(kGolden), HasSubstr("--fetch")));
  exits(0, clone.gitapi({"check", "HEAD~2..HEAD~1"}));
  exits(1, clone.gitapi({"check", "HEAD~1", "--fetch"}));
}

TEST(Check, AMissingBlobInANewFolderIsNoPassButLeavesTheRestToBeShown) {
  Shop shop;
  shop.write("new_api/depot.pbtxt", module_golden("depot", {"Shelf: type"}));
  shop.write("new_api/depot.bay.Dock.pbtxt", class_golden("depot.bay.Dock", {"depot.Dock"}, {"open(self)"}));
  shop.remove_refund();
  const std::string blob = shop.git({"rev-parse", "HEAD:new_api/depot.pbtxt"});
  std::filesystem::remove(shop.path(".git/objects/" + blob.substr(0, 2) + "/" + blob.substr(2)));
  EXPECT_THAT(exits(0, shop.gitapi({"diff", "main", "HEAD"})),
              AllOf(HasSubstr("shop.refund"), HasSubstr("its blob is missing")));
  exits(2, shop.gitapi({"check", "main"}));
}

TEST(Check, DeletingEveryApiFileFails) {
  Shop shop;
  shop.remove("api");
  shop.commit("Delete the goldens");
  EXPECT_THAT(exits(1, shop.gitapi({"check", "main"})), HasSubstr("refund"));
}

TEST(Check, StagedJudgesTheIndexAlone) {
  Shop shop;
  shop.write_exports({kPrice});
  exits(0, shop.gitapi({"check", "--staged"}));
  shop.git({"add", "."});
  EXPECT_THAT(exits(1, shop.gitapi({"check", "--staged"})), HasSubstr("shop.refund"));
}

TEST(Check, StagedDoesNotBlameAMergeForWhatItBrings) {
  Shop shop;
  shop.commit("Unrelated work");
  shop.checkout("main");
  shop.remove_refund();
  shop.checkout("topic");
  shop.git({"merge", "--no-commit", "main"});
  exits(0, shop.gitapi({"check", "--staged"}));
  shop.write_exports({"price(item)"});
  shop.git({"add", "."});
  EXPECT_THAT(exits(1, shop.gitapi({"check", "--staged"})),
              AllOf(HasSubstr("currency"), Not(HasSubstr("refund"))));
}

}  // namespace
}  // namespace gitapi::test
