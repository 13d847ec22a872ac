#include <fmt/core.h>

#include "report/renderers.h"
#include "report/text_page.h"

namespace gitapi::report {
namespace {

std::string heading_of(const TextPage& page, const Review& review, const CommitInfo& commit) {
  std::string text = fmt::format("{} {} ", page.ink(commit.id.short_hex(), Ink::kYellow),
                                 iso_date(commit.author).substr(0, 10));
  if (!review.first_release.empty())
    text += page.ink("(" + review.first_release + ")", Ink::kBoldGreen) + ' ';
  return text + page.ink(commit.subject);
}

// Says why there are no findings: "no change" would be untrue of a file that was not read.
std::string_view why_nothing(const Review& review, const Options& options) {
  if (!review.has_api) return "no API files";
  if (!summarize(review).complete) return "no findings, but some API files could not be read";
  return options.filtered ? "no matching API changes" : "no API changes";
}

std::string total_of(const Review& review, const Options& options) {
  if (review.findings.empty()) return std::string(why_nothing(review, options));
  const Summary summary = summarize(review);
  return counts_of(summary) + (summary.complete ? "" : "; some API files could not be read");
}

void write_body(TextPage& page, const Review& review) {
  if (page.options().view == View::kStat) {
    write_stat(page, review.findings);
  } else if (page.options().view == View::kOneline) {
    for (const Finding& finding : review.findings) write_headline(page, finding);
  } else {
    write_findings(page, review.findings);
  }
}

void write_commit(TextPage& page, const Review& review, const CommitInfo& commit) {
  const Options& options = page.options();
  const std::string heading = heading_of(page, review, commit);
  if (options.view == View::kOneline) {
    const Ink ink = review.findings.empty() ? Ink::kDim : ink_of(review.findings.front().severity);
    page.line(heading + "  " + page.ink("[" + total_of(review, options) + "]", ink));
    return;
  }
  page.line(heading);
  if (page.verbose())
    page.line(page.ink(commit.author.name + " <" + commit.author.email + ">", Ink::kDim), 2);
  write_body(page, review);
  if (review.findings.empty() || options.view == View::kStat) page.line(total_of(review, options), 2);
}

void write_comparison(TextPage& page, const Review& review) {
  write_body(page, review);
  std::string total = total_of(review, page.options());
  if (!review.findings.empty()) {
    if (page.options().view == View::kOneline) return;
    page.blank_line();
    total += fmt::format("; a {} change", name_of(summarize(review).bump));
  }
  page.line(page.ink(total, Ink::kBold));
}

}  // namespace

std::string render_text(const Review& review, const Options& options) {
  TextPage page(options);
  if (review.commit) {
    write_commit(page, review, *review.commit);
  } else {
    write_comparison(page, review);
  }
  write_verdict(page, review);
  return page.take();
}

}  // namespace gitapi::report
