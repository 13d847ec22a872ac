// What the page shows of a finding.
#include "gitapi/report/format.h"
#include "page/page.h"
#include "support/api_text.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr RuleInfo kGone{.kind = "function.removed",
                         .subject = Subject::kFunction,
                         .event = Event::kRemoved,
                         .severity = Severity::kBreaking,
                         .headline = "{symbol} removed"};

Finding& add_removal(Review& review, const std::string& symbol) {
  Finding& finding = review.findings.emplace_back();
  finding.rule = &kGone;
  finding.severity = Severity::kBreaking;
  finding.occurrences = {{.symbol = symbol, .surface = "v1", .file = "api.txt"}};
  derive_from_occurrences(finding);
  return finding;
}

std::string html_of(const Review& review) { return report::format_named("html").render(review, {}); }

TEST_F(Page, ShowsAGroupAsOneEntryAndOpensItForAMember) {
  Review review;
  const std::string leader = add_removal(review, "lib.old").fingerprint;
  for (const char* symbol : {"lib.old.first", "lib.old.second"}) add_removal(review, symbol).part_of = leader;
  open_html(html_of(review));
  EXPECT_THAT(seen("main summary"), ElementsAre(HasSubstr("and 2 related")));
  search("second");
  EXPECT_THAT(seen("main summary"),
              ElementsAre(HasSubstr("and 1 of 2 related"), HasSubstr("lib.old.second")));
  EXPECT_THAT(seen(".finding > div > p"), testing::IsEmpty());
  browser->click("#clear");
  EXPECT_THAT(seen("main summary"), ElementsAre(HasSubstr("and 2 related")));
}

TEST_F(Page, ListsUnreleasedBreaksApart) {
  Review review;
  add_removal(review, "lib.fresh").unreleased = true;
  add_removal(review, "lib.shipped");
  open_html(html_of(review));
  EXPECT_THAT(seen(".part"), ElementsAre(HasSubstr("lib.shipped"),
                                         AllOf(HasSubstr("so they pass"), HasSubstr("lib.fresh"))));
}

TEST_F(Page, ShowsTheDeclarationWhomItAffectsAndTheUses) {
  Review review;
  Finding& finding = add_removal(review, "lib.Cart.add");
  finding.occurrences.front().shown = "fun add(item: List<Item>)";
  finding.affects = {.binaries = true, .source = true};
  finding.uses = {{.file = "app.py", .line = 12, .source = "cart.add(x)", .advice = "Write cart.put(x)."}};
  open_html(html_of(review));
  browser->click("main summary");
  EXPECT_THAT(seen(".finding > div"),
              ElementsAre(AllOf(HasSubstr("fun add(item: List<Item>)"), HasSubstr("binaries and source"),
                                HasSubstr("app.py:12 cart.add(x)Write cart.put(x)."))));
}

TEST_F(Page, TheSentenceAndTheFailingCallFollowTheSurface) {
  open();
  choose("kind", "param.removed");
  choose("surface", "v2");
  browser->click("#expand");
  EXPECT_THAT(seen(".finding > div > p:first-child"), ElementsAre(HasSubstr("tensorflow.math.add")));
  EXPECT_THAT(seen(".witness"), ElementsAre(testing::StartsWith("tf.math.add(")));
  choose("surface", "v1");
  EXPECT_THAT(seen(".witness"), ElementsAre(testing::StartsWith("tf.add(")));
}

TEST_F(Page, LinksToTheCommitAndTheFile) {
  repo.git({"remote", "add", "origin", "git@github.com:example/project.git"});
  const std::string home = "https://github.com/example/project/";
  for (const Texts& command :
       {Texts{"show"}, Texts{"diff", "v1.0.0", "HEAD"}, Texts{"notes", "v1.0.0..HEAD"}}) {
    open(command);
    const Texts links = browser->value("[...document.links].map((link) => link.href)");
    EXPECT_THAT(links, Contains(home + "commit/" + repo.id()));
    EXPECT_THAT(links, Contains(testing::StartsWith(home + "blob/" + repo.id() +
                                                    "/golden/v1/tensorflow.audio.pbtxt#L")));
    // What was removed is a line of the old file.
    EXPECT_THAT(links, Contains(testing::StartsWith(home + "blob/" + repo.id("HEAD~1") +
                                                    "/golden/v1/tensorflow.pbtxt#L")));
  }
}

TEST_F(Page, ShowsTheWhiteSpaceOfADefault) {
  const auto write = [&](const std::string& value) {
    repo.write("golden/v1/text.pbtxt",
               "path: \"text\"\ntf_module {\n  member_method {\n    name: \"join\"\n    argspec: "
               "\"args=['sep'], varargs=None, keywords=None, defaults=['" +
                   value + "']\"\n  }\n}\n");
    repo.commit("Choose a separator");
  };
  write(" ");
  write("a  b c");
  open({"show"});
  EXPECT_EQ(browser->value(
                "[...document.querySelectorAll('summary .space')].filter((e) => e.offsetWidth > 0).length"),
            3);
}

TEST_F(Page, SearchesByBothNamesWhereThePolicyShortensThem) {
  repo.write(".gitapi.toml", "[names.prefixes]\ntensorflow = 'tf'\n");
  repo.commit("Shorten the names");
  open();
  for (const char* words : {"tf.audio.decode", "tensorflow.audio.decode", "tf.compat.v1.audio.decode"}) {
    search(words);
    EXPECT_THAT(names(), ElementsAre("tf.audio.decode")) << words;
  }
}

TEST_F(Page, ShowsMarkupFromTheRepositoryAsText) {
  const std::string markup = "</script><img src=x onerror=window.planted=1>";
  module("v2", "tensorflow.odd", {"f(x=" + markup + ")"});
  repo.write("v\" onclick=\"x/tensorflow.pbtxt", module_golden("<img src=x>", {}));
  repo.commit(markup);
  for (const char* command : {"diff", "notes"}) {
    open({command, "v1.0.0..HEAD"});
    search("<img");
    browser->click("#expand");
    reopen();
    EXPECT_THAT(seen("main"), ElementsAre(HasSubstr(markup)));
    EXPECT_EQ(browser->value(
                  "document.querySelectorAll('img, [onerror], [onclick]').length + (window.planted ?? 0)"),
              0);
    EXPECT_EQ(browser->value("performance.getEntriesByType('resource').length"), 0);
  }
}

}  // namespace
}  // namespace gitapi::test
