// The keyboard, a phone, paper, and a long list.
#include "page/page.h"

namespace gitapi::test {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* kOnAFinding = "document.activeElement.matches('.finding > summary')";

class LongPage : public Page {
 protected:
  void SetUp() override {
    Page::SetUp();
    if (IsSkipped()) return;
    // Plain removals, since nothing groups those.
    for (const bool is_full : {true, false}) {
      for (int at = 0; at < 120; ++at) {
        const std::string name = "a_function_with_a_name_that_is_wider_than_a_phone_" + std::to_string(at);
        Texts members = {"kept(x)"};
        if (is_full) members.insert(members.end(), {name + "a(a)", name + "b(b)", name + "c(c)"});
        module("v2", "tensorflow.module" + std::to_string(at), members);
      }
      repo.commit("Write many modules");
    }
    open({"diff", "HEAD~1", "HEAD"});
  }

  bool focus_is_in_view() {
    return browser->value(R"js({
      const box = document.activeElement.getBoundingClientRect();
      return document.activeElement.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 4));
    })js");
  }
};

TEST_F(LongPage, TheKeyboardReachesTheFirstFindingInAFewStops) {
  browser->press("Tab");
  EXPECT_TRUE(focus_is_in_view());
  browser->press("Enter");
  EXPECT_EQ(browser->value(kOnAFinding), true);
  EXPECT_TRUE(focus_is_in_view());

  reopen();
  int stops = 0;
  for (; stops < 30 && browser->value(kOnAFinding) == false; ++stops) browser->press("Tab");
  EXPECT_LE(stops, 12);
}

TEST_F(LongPage, TheBarOfFiltersNeverCoversTheFocus) {
  browser->value("[...document.querySelectorAll('main summary')].at(60).scrollIntoView({block: 'start'})");
  for (int at = 60; at > 54; --at) {
    browser->value("[...document.querySelectorAll('main summary')].at(" + std::to_string(at) + ").focus()");
    EXPECT_TRUE(focus_is_in_view()) << at;
  }
}

TEST_F(LongPage, ALinkToAFindingScrollsToIt) {
  browser->click(".batch:last-child > .finding:last-child > summary");
  reopen();
  EXPECT_EQ(browser->value(R"js({
    const {top} = document.querySelector('.finding[open]').getBoundingClientRect();
    return top >= 0 && top < innerHeight;
  })js"),
            true);
}

TEST_F(LongPage, AFilterShowsItsFirstMatchesWhereverThePageWasScrolled) {
  browser->value("scrollTo(0, 4000)");
  choose("surface", "v2");
  browser->value("document.querySelector('.finding > summary').focus({preventScroll: true})");
  EXPECT_TRUE(focus_is_in_view());
}

TEST_F(LongPage, BreaksNoWordInPrint) {
  module("v2", "tensorflow.module0", {});
  repo.commit("Remove the last");
  open({"show"});
  browser->click("#expand");
  browser->resize(560, 800);
  browser->call("Emulation.setEmulatedMedia", {{"media", "print"}});
  EXPECT_EQ(browser->value(R"js({
    const broken = [];
    const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      for (const {0: word, index} of texts.currentNode.data.matchAll(/\w+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        if (range.getClientRects().length > 1) broken.push(word);
      }
    }
    return broken;
  })js"),
            Browser::Json::array());
}

// This is what keeps typing quick.
TEST_F(LongPage, LaysOutOnlyTheFindingsNearTheWindow) {
  const std::string drawn = ".checkVisibility({contentVisibilityAuto: true})";
  EXPECT_EQ(browser->value("document.querySelector('.finding')" + drawn), true);
  EXPECT_EQ(browser->value("[...document.querySelectorAll('.finding')].at(-1)" + drawn), false);
}

TEST_F(LongPage, FitsAPhone) {
  browser->resize(390, 800);
  browser->click("#expand");
  EXPECT_EQ(browser->value(R"js([...document.querySelectorAll('body *')].slice(0, 600)
      .filter((e) => e.getBoundingClientRect().right > 390).map((e) => e.outerHTML))js"),
            Browser::Json::array());
  EXPECT_GT(browser->value("document.querySelector('main summary > :last-child').offsetWidth"), 300);
  EXPECT_EQ(browser->value("getComputedStyle(document.getElementById('filters')).position"), "static");
}

TEST_F(LongPage, PrintsEveryFindingInDarkInkWithoutControls) {
  search("phone");
  browser->call("Emulation.setEmulatedMedia",
                {{"media", "print"}, {"features", {{{"name", "prefers-color-scheme"}, {"value", "dark"}}}}});
  EXPECT_THAT(seen("input, select, #expand, #clear"), IsEmpty());
  EXPECT_THAT(seen("#shown"), SizeIs(1));
  EXPECT_EQ(browser->value("getComputedStyle(document.body).color"), "rgb(31, 35, 40)");
  EXPECT_EQ(browser->value("[...document.querySelectorAll('.finding')]"
                           ".filter((e) => e.checkVisibility({contentVisibilityAuto: true})).length"),
            360);
}

}  // namespace
}  // namespace gitapi::test
