#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "report/alerts.h"
#include "report/renderers.h"
#include "report/text/page.h"

namespace gitapi::report {
namespace {

// git takes a whole first paragraph for the subject.
constexpr std::size_t kLongestSubject = 120;

// The id, the date, and the refs and the release where those were asked for.
std::string opening_of(const TextPage& page, const Review& review, const CommitInfo& commit) {
  std::vector<std::string> labels;
  if (const auto refs = page.options().refs.find(commit.id); refs != page.options().refs.end())
    labels = refs->second;
  if (const std::string& release = review.first_release;
      !release.empty() && std::ranges::find(labels, "tag: " + release) == labels.end())
    labels.push_back(page.options().refs.empty() ? release : "in " + release);
  return fmt::format("{} {} {}", page.ink(commit.id.short_hex(), Ink::kYellow),
                     iso_date(commit.author).substr(0, 10),
                     labels.empty() ? "" : page.ink("(" + join(labels, ", ") + ")", Ink::kBoldGreen) + ' ');
}

void write_body(TextPage& page, const Review& review) {
  if (page.options().view == View::kNameOnly) {
    for (const ChangedFile* file : shown_files(review, page.options())) page.whole_line(page.ink(file->path));
  } else if (page.options().view == View::kStat) {
    write_stat(page, findings_of(review));
  } else {
    write_findings(page, review);
  }
}

void write_commit(TextPage& page, const Review& review, const CommitInfo& commit) {
  const Options& options = page.options();
  const std::string opening = opening_of(page, review, commit);
  const std::string subject =
      page.ink(page.verbose() ? commit.subject : clipped(commit.subject, kLongestSubject));
  if (options.view == View::kOneline) {
    const Ink ink = review.findings.empty() ? Ink::kDim : ink_of(review.findings.front().severity);
    const std::string total = "  " + page.ink("[" + total_of(review, options.filtered) + "]", ink);
    const std::size_t room = options.width - std::min(options.width, columns_of(opening + total));
    page.line(opening + (options.width == 0 ? subject : shortened(subject, room)) + total);
    return;
  }
  page.line(opening + subject);
  if (page.verbose())
    page.line(page.ink(commit.author.name + " <" + commit.author.email + ">", Ink::kDim), 2);
  write_body(page, review);
  if (review.findings.empty() || options.view == View::kStat)
    page.line(total_of(review, options.filtered), 2);
}

void write_comparison(TextPage& page, const Review& review) {
  write_body(page, review);
  if (page.options().view == View::kNameOnly) return;
  std::string total = total_of(review, page.options().filtered);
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
