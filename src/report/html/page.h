#pragma once

#include <string>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi::report {

struct HtmlPage {
  std::string title;                   // plain text
  std::vector<std::string> lead;       // the paragraphs under the title, as HTML
  std::vector<const Review*> reviews;  // the filters offer what their findings have
  std::vector<std::string> releases;   // to choose among, where it has several
  std::string body;                    // HTML
};

// The whole document, with its style and script.
std::string html_document(const HtmlPage& page);

}  // namespace gitapi::report
