#include <gmock/gmock.h>

#include "project.h"
#include "support/api_text.h"
#include "support/browser.h"

namespace gitapi::test {
namespace {

std::string seen_in_browser(const std::string& page) {
  const TempFolder folder;
  folder.write("page.html",
               page + "<script>" + read_file(GITAPI_SOURCE_DIR "/tests/cli/browser_probe.js") + "</script>");
  const std::string dom = run_browser({"--dump-dom", "file://" + folder.path("page.html")});
  const std::string opening = "<pre id=\"seen\">";
  const auto start = dom.rfind(opening) + opening.size();
  return dom.substr(start, dom.find('<', start) - start);
}

TEST(Browser, FiltersSearchesAndShowsHostileTextAsText) {
  if (!has_program("chromium")) GTEST_SKIP() << "chromium is not on PATH";
  const std::string hostile = "</script><img src=x onerror=window.planted=1>";
  Story story;
  story.module("tensorflow.odd", {"f(x=" + hostile + ")"});
  story.write("v\" onclick=\"x/tensorflow.pbtxt", module_golden("<img src=x>", {}));
  story.commit(hostile);
  const std::string expected =
      "all=13 search=1 kind=1 surface=1 unbroken=9 stable=12 module=3 again=13 closed=0 open=8 "
      "planted=0 literal=true fetched=0";
  EXPECT_EQ(seen_in_browser(story.out({"diff", "v1.0.0..HEAD", "--format", "html"})), expected);
  EXPECT_EQ(seen_in_browser(story.out({"notes", "v1.0.0..HEAD", "--format", "html"})), expected);
}

}  // namespace
}  // namespace gitapi::test
