
#include <cstdlib>
#include <thread>

#include "gitapi/model/text.h"
#include "gitea_server.h"
#include "shop.h"
#include "support/browser.h"

namespace gitapi::test {
namespace {

using Json = nlohmann::json;

// The page behind docs/comment.png, where GITAPI_PICTURE names a file to write.
void take_picture(const std::string& url) {
  const char* file = std::getenv("GITAPI_PICTURE");
  if (file == nullptr) return;
  run_browser({"--window-size=1280,1500", std::string("--screenshot=") + file, url});
}

class Gitea : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_program("gitea"))
      GTEST_SKIP() << "gitea is not on PATH, so `review` was not tried on a real forge";
    server = std::make_unique<GiteaServer>();
    for (const char* name : {"acme", "gitapi"}) server->add_user(name);
    owner = server->add_token("acme", "all");
    // The least that can comment. It may not even ask for its own name.
    bot = server->add_token("gitapi", "write:issue");
    server->call(owner, "POST", "/user/repos", {{"name", "shop"}, {"default_branch", "main"}});
    shop.git({"remote", "add", "origin",
              replaced(server->url(), "://", "://acme:" + owner + "@") + "/acme/shop.git"});
    shop.git({"push", "origin", "main"});
  }

  Json call(const std::string& method, const std::string& path, const Json& body = {}) const {
    return server->call(owner, method, "/repos/acme/shop" + path, body);
  }

  // Gitea takes in a push from a queue, and until then calls the repository empty.
  void open_pull_request() const {
    for (int tries = 1;; ++tries) {
      try {
        call("POST", "/pulls", {{"base", "main"}, {"head", "topic"}, {"title", "Add taxes and shipping"}});
        return;
      } catch (const std::runtime_error&) {
        if (tries == 300) throw;
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
      }
    }
  }

  RunResult review() const {
    return shop.gitapi({"review", "--forge", "gitea", "--api-url", server->url() + "/api/v1", "--repo",
                        "acme/shop", "--pr", "1"},
                       {{"GITAPI_TOKEN", bot}});
  }

  // Checks that it is the only one, and still the first one that was made.
  std::string comment() {
    std::vector<Json> ours;
    for (const Json& item : call("GET", "/issues/1/comments")) {
      if (item["user"]["login"] == "gitapi") ours.push_back(item);
    }
    EXPECT_EQ(ours.size(), 1U);
    if (comment_id.is_null()) comment_id = ours.at(0)["id"];
    EXPECT_EQ(ours.at(0)["id"], comment_id);
    return ours.at(0)["body"];
  }

  std::unique_ptr<GiteaServer> server;
  std::string owner;
  std::string bot;
  Shop shop;
  Json comment_id;
};

TEST_F(Gitea, KeepsOneCommentOverThreePushes) {
  shop.remove_refund();
  shop.git({"push", "origin", "topic"});
  open_pull_request();
  const Json pasted =
      call("POST", "/issues/1/comments", {{"body", "<!-- gitapi:review -->\nNot the bot's."}});
  exits(1, review());
  EXPECT_THAT(comment(), AllOf(HasSubstr("API check failed"), HasSubstr("`shop.refund`")));

  const std::string second =
      shop.export_only({"price(item, tax, currency=USD)", "ship(parcel, express=False)"});
  shop.git({"push", "origin", "topic"});
  exits(1, review());
  const std::string link = server->url() + "/acme/shop/src/commit/" + second + "/" + kGolden + "#L";
  EXPECT_THAT(comment(), AllOf(HasSubstr("2 changes break"), HasSubstr("`tax`"), HasSubstr(link)));
  EXPECT_THAT(exits(1, review()), HasSubstr("up to date"));
  take_picture(server->url() + "/acme/shop/pulls/1");

  const Json label = call("POST", "/labels", {{"name", "api-break-approved"}, {"color", "#ee0701"}});
  call("POST", "/issues/1/labels", {{"labels", {label["id"]}}});
  exits(0, review());
  EXPECT_THAT(comment(), HasSubstr("2 findings are accepted"));

  shop.git({"reset", "--hard", "main"});
  shop.write("README", "No change to the API after all.\n");
  shop.commit("Start over");
  shop.git({"push", "--force", "origin", "topic"});
  exits(0, review());
  EXPECT_THAT(comment(), AllOf(HasSubstr("earlier are gone"), Not(HasSubstr("refund"))));

  const std::string theirs = "/issues/comments/" + pasted["id"].dump();
  EXPECT_EQ(call("GET", theirs)["body"], pasted["body"]);
  EXPECT_TRUE(call("GET", theirs + "/reactions").empty());
}

}  // namespace
}  // namespace gitapi::test
