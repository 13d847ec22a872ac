#include <nlohmann/json.hpp>

#include "shop.h"

namespace gitapi::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::StartsWith;

constexpr const char* kOddPath = "api/v1, 100%: <b>/shop.pbtxt";

// One break, one changed default and one addition, in a folder with an awkward name.
class Formats : public testing::Test {
 protected:
  Formats() {
    repo.write(kOddPath, module_golden("shop", {"price(item, tax=0)", "refund(order, why)"}));
    repo.commit("Start");
    repo.write(kOddPath,
               module_golden("shop", {"price(item, tax=5%&<i>##[x])", "refund(order)", "ship(box)"}));
    repo.commit("::error::x ##[warning] by @all");
  }

  std::string printed(const std::string& format, const std::string& flag = "--no-color") const {
    return repo.gitapi({"check", "HEAD~1", "--format", format, flag}).out;
  }

  TestRepo repo;
};

TEST_F(Formats, GitHubEscapesPropertiesAndMessages) {
  const std::string place = " file=api/v1%2C 100%25%3A <b>/shop.pbtxt,line=";
  EXPECT_THAT(
      lines_of(printed("github")),
      ElementsAre(AllOf(StartsWith("::error" + place), HasSubstr("%0AThis call breaks: shop.refund(")),
                  AllOf(StartsWith("::warning" + place), HasSubstr("5%25&<i>")),
                  StartsWith("::notice" + place), StartsWith("API check failed.")));
}

TEST_F(Formats, SarifHasWhatCodeScanningRequires) {
  const Json log = Json::parse(printed("sarif"));
  EXPECT_EQ(log.at("version"), "2.1.0");
  const Json& run = log.at("runs").at(0);
  std::vector<std::string> levels;
  for (const Json& result : run.at("results")) {
    levels.push_back(result.at("level"));
    const Json& rule = run.at("tool").at("driver").at("rules").at(result.at("ruleIndex").get<std::size_t>());
    EXPECT_EQ(rule.at("id"), result.at("ruleId"));
    for (const char* key : {"shortDescription", "fullDescription", "help"})
      EXPECT_NE(rule.at(key).at("text"), "");
    EXPECT_NE(result.at("partialFingerprints").at("primaryLocationLineHash"), "");
    const Json& place = result.at("locations").at(0).at("physicalLocation");
    EXPECT_EQ(place.at("artifactLocation").at("uri"), "api/v1%2C%20100%25%3A%20%3Cb%3E/shop.pbtxt");
    EXPECT_GT(place.at("region").at("startLine"), 1);
  }
  EXPECT_THAT(levels, ElementsAre("error", "warning", "note"));
  EXPECT_EQ(
      Json::parse(printed("sarif", "--accept"))["runs"][0]["results"][0]["suppressions"][0]["justification"],
      "by --accept");
}

TEST_F(Formats, GitLabHasOneEntryForEachFinding) {
  std::vector<std::string> entries;
  for (const Json& entry : Json::parse(printed("gitlab"))) {
    entries.push_back(entry.at("check_name").get<std::string>() + " " +
                      entry.at("severity").get<std::string>());
    EXPECT_EQ(entry.at("location").at("path"), kOddPath);
    EXPECT_GT(entry.at("location").at("lines").at("begin"), 1);
  }
  EXPECT_THAT(entries,
              ElementsAre("param.removed critical", "param.default_changed minor", "function.added info"));
}

TEST_F(Formats, JunitIsXmlThatFailsWithTheGate) {
  const auto query = [&](const std::string& path, const std::string& flag = "--no-color") {
    return output_of({"xmllint", "--xpath", path, "-"}, {.input = printed("junit", flag)});
  };
  EXPECT_EQ(query("concat(count(//testcase), count(//failure), //testsuite/@tests, //testsuite/@failures)"),
            "3131");
  EXPECT_THAT(query("string(//failure)"), HasSubstr(kOddPath));
  EXPECT_EQ(query("concat(count(//failure), count(//skipped))", "--accept"), "01");
}

TEST_F(Formats, EachWorksForShowAndDiffAndGivesNoWorkflowCommand) {
  for (const std::string format : {"text", "json", "markdown", "github", "sarif", "gitlab", "junit"}) {
    SCOPED_TRACE(format);
    const std::string shown = exits(0, repo.gitapi({"show", "--format", format}));
    EXPECT_THAT(shown, AllOf(HasSubstr("shop.refund"), Not(HasSubstr("##[")), Not(HasSubstr("\n::error::"))));
    const TempFolder scratch;
    EXPECT_EQ(
        exits(0, repo.gitapi({"diff", "HEAD~1..", "--format", format, "--output", scratch.path("out")})), "");
    EXPECT_THAT(scratch.read("out"), HasSubstr("shop.refund"));
  }
}

TEST_F(Formats, EachTellsOfAnUnreadableFile) {
  repo.write(kOddPath, "path: \"shop\"\ntf_module {\n");
  repo.commit("Truncate it");
  for (const char* format : {"markdown", "github", "sarif", "gitlab", "junit"}) {
    EXPECT_THAT(printed(format), HasSubstr("Cannot read this file")) << format;
  }
}

}  // namespace
}  // namespace gitapi::test
