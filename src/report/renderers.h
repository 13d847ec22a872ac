#pragma once

#include "gitapi/report/format.h"

// The functions behind the table in format.cc, one to a file.
namespace gitapi::report {

std::string render_text(const Review& review, const Options& options);
std::string render_json(const Review& review, const Options& options);
std::string render_markdown(const Review& review, const Options& options);
std::string render_github(const Review& review, const Options& options);
std::string render_sarif(const Review& review, const Options& options);
std::string render_gitlab(const Review& review, const Options& options);
std::string render_junit(const Review& review, const Options& options);
std::string render_html(const Review& review, const Options& options);
// The same page, under a total of the caller's.
std::string html_page(const Review& review, const Options& options, const std::string& total);

}  // namespace gitapi::report
