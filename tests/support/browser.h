#pragma once

#include <string>
#include <vector>

namespace gitapi::test {

// Runs the chromium on PATH without a window, with a new profile and no network use of its own.
std::string run_browser(const std::vector<std::string>& arguments);

}  // namespace gitapi::test
