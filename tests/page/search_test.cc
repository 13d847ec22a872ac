// The page must not know less than the terminal.
#include "page/page.h"
#include "support/api_text.h"

namespace gitapi::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

// Since v2.0.0, v2 has lost a class and a module that v1 keeps.
class Upgrade : public Page {
 protected:
  void SetUp() override {
    Page::SetUp();
    if (IsSkipped()) return;
    for (const std::string surface : {"v1", "v2"}) {
      repo.write("golden/" + surface + "/tensorflow.Saver.pbtxt",
                 class_golden("tensorflow.Saver", {"core.Saver"}, {"restore(self, path)"}));
      module(surface, "tensorflow.contrib", {"a_saver()", "encode()"});
    }
    repo.commit("Add more");
    repo.tag("v2.0.0");
    repo.remove("golden/v2/tensorflow.Saver.pbtxt");
    repo.commit("Drop the saver (#9)");
    repo.remove("golden/v2/tensorflow.contrib.pbtxt");
    module("v2", "tensorflow.audio", {"decode(contents, channels=2)", "encode(samples, rate, gain=1)"});
    repo.commit("Drop contrib");
    open({"diff", "v2.0.0", "HEAD"});
  }

  std::string focused() { return browser->value("document.activeElement.querySelector('code').textContent"); }
};

TEST_F(Upgrade, ASearchFindsTheRemovalOfWhatHoldsTheName) {
  for (const char* words :
       {"tf.Saver.restore", "Saver.restore(sess, path)", "tensorflow.Saver.res", "restore"}) {
    search(words);
    EXPECT_THAT(names(), ElementsAre("tensorflow.Saver")) << words;
  }
  search("tf.contrib.layers.dense");
  EXPECT_THAT(names(), ElementsAre("tensorflow.contrib"));
  EXPECT_THAT(seen(".count"), ElementsAre(Not(HasSubstr("0 of"))));
  for (const char* words : {"tf.Saver.other", "tf.compat.v1.Saver.restore"}) {
    search(words);
    EXPECT_THAT(names(), IsEmpty()) << words;
  }
}

TEST_F(Upgrade, AnOpenFindingSaysWhatToDoAndWhichCommitCausedIt) {
  search("tf.Saver");
  browser->click(".finding:not([hidden]) > summary");
  EXPECT_THAT(seen(".finding p"), Contains(HasSubstr("It remains in v1, as tf.compat.v1.Saver.")));
  EXPECT_THAT(seen(".finding p"), Contains(HasSubstr("#9: Drop the saver")));
}

TEST_F(Upgrade, TheGatesPageKnowsAsMuch) {
  open({"check", "v2.0.0"});
  browser->click("#expand");
  search("Saver.restore");
  EXPECT_THAT(seen(".finding p"), Contains(HasSubstr("#9: Drop the saver")));
}

TEST_F(Upgrade, EnterGoesToTheBestMatch) {
  search("saver");
  browser->press("Enter");
  EXPECT_EQ(focused(), "tensorflow.Saver");
  search("a_saver");
  browser->press("Enter");
  EXPECT_THAT(focused(), StartsWith("tensorflow.contrib.a_saver"));
  browser->click("[name=level][value=breaking]");
  search("encode");
  browser->press("Enter");
  EXPECT_EQ(focused(), "tensorflow.audio.encode");
}

TEST_F(Upgrade, TheAddressOfAMemberOpensItsGroup) {
  const std::string id = browser->value("document.querySelector('.members .finding').id");
  const std::string page = browser->value("location.href");
  for (const std::string& address : {(page + "#open=").append(id), (page + "#").append(id)}) {
    browser->open("about:blank");
    browser->open(address);
    EXPECT_THAT(seen(".members [open] > summary"), ElementsAre(HasSubstr("a_saver"))) << address;
  }
}

TEST_F(Upgrade, TheWorstFindingOfTheMainApiIsOnTheFirstScreen) {
  repo.write("base_api/api_def_Abs.pbtxt", api_def("Abs", "Gives the size."));
  repo.write("base_api/api_def_Add.pbtxt", api_def("Add", "Gives the sum."));
  repo.write("extra/golden/aside.pbtxt", module_golden("aside", {"lone()"}));
  for (int at = 0; at < 12; ++at) module("v2", "tensorflow.m" + std::to_string(at), {"f(x)"});
  repo.commit("Add others");
  repo.remove("base_api/api_def_Abs.pbtxt");
  repo.write("extra/golden/aside.pbtxt", module_golden("aside", {}));
  for (int at = 0; at < 12; ++at) module("v2", "tensorflow.m" + std::to_string(at), {"g(y, z)"});
  repo.commit("Break them all");
  for (const auto& [width, height] : {std::pair(1366, 650), std::pair(390, 660)}) {
    browser->resize(width, height);
    open({"diff", "HEAD~1", "HEAD"});
    EXPECT_THAT(names().front(), StartsWith("tensorflow."));
    EXPECT_LT(browser->value("document.querySelector('.finding').getBoundingClientRect().bottom"),
              height * 3 / 4);
  }
}

TEST_F(Upgrade, AReleaseCanBeChosenOrSearched) {
  open({"notes", "--all-releases"});
  choose("release", "v2.0.0");
  reopen();
  EXPECT_THAT(seen("main h2"), ElementsAre(StartsWith("v2.0.0")));
  browser->click("#clear");
  for (const char* words : {"v1.0.0", "1.0.0", "decode 1.0.0"}) {
    search(words);
    EXPECT_THAT(seen("main h2"), ElementsAre(StartsWith("v1.0.0"))) << words;
  }
}

TEST_F(Page, FindsAMemberThatArrivedWithItsType) {
  const std::string old = "Lib.Db\nLib.Db.Open(string! name = null) -> void\n";
  repo.write("Lib/PublicAPI.Shipped.txt", old);
  repo.commit("Start");
  repo.write("Lib/PublicAPI.Shipped.txt",
             "Lib.Db\nLib.Db.Open(string! name = null, int port = 0) -> void\n"
             "Lib.Pool<T>\nLib.Pool<T>.Rent(int size, bool clear) -> T\n");
  repo.commit("Add a pool");
  open({"notes", "HEAD~1..HEAD"});
  for (const char* words :
       {"Rent", "Pool<T>.Rent", "Lib.Pool<List<T>>.Rent(int size, bool clear)", "Pool.Rent(1"}) {
    search(words);
    EXPECT_THAT(names(), ElementsAre(HasSubstr("Pool"))) << words;
  }
  browser->click("#expand");
  EXPECT_THAT(seen(".inside"), ElementsAre("Rent"));
  EXPECT_EQ(browser->value("document.querySelectorAll('.space').length"), 0);
}

TEST_F(Page, LinksAsEachForgeDoes) {
  const std::string id = repo.id();
  const std::string file = id + "/golden/v1/tensorflow.audio.pbtxt#";
  const std::vector<Texts> forges = {
      {"github.com", "commit/" + id, "pull/8", "blob/" + file + "L"},
      {"gitlab.com", "-/commit/" + id, "-/issues/8", "-/blob/" + file + "L"},
      {"codeberg.org", "commit/" + id, "issues/8", "src/commit/" + file + "L"},
      {"bitbucket.org", "commits/" + id, "pull-requests/8", "src/" + file + "lines-"},
      {"dev.azure.com", "commit/" + id, "pullrequest/8"}};
  for (const Texts& forge : forges) {
    const std::string home = "https://" + forge[0] + "/example/project";
    repo.git({"config", "remote.origin.url", home});
    open();
    const Texts links =
        browser->value("[...document.querySelectorAll('.finding a')].map((link) => link.href)");
    for (std::size_t at = 1; at < forge.size(); ++at)
      EXPECT_THAT(links, Contains(StartsWith(home + '/' + forge[at])));
  }
}

}  // namespace
}  // namespace gitapi::test
