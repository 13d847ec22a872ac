#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/impact/release_fit.h"
#include "gitapi/report/format.h"

// What `impact` prints.
namespace gitapi::report {

// What a review of uses does not say itself.
struct Reading {
  std::size_t files = 0;
  std::size_t mendable = 0;  // lines that --fix rewrites
};

std::vector<std::string> impact_formats();
std::string render_impact(std::string_view format, const Review& review, const Reading& reading,
                          const Options& options);

// "2 lines break and 1 is at risk, in 14 files; --fix mends 2"
std::string impact_total(const Review& review, const Reading& reading, bool filtered);

std::string fit_text(const ReleaseFit& fit, const Options& options);
std::string fit_json(const ReleaseFit& fit);

}  // namespace gitapi::report
