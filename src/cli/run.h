#pragma once

#include <string>
#include <vector>

namespace gitapi::cli {

// Runs a command line, without the program's name, and gives the exit code.
int run(const std::vector<std::string>& arguments);

}  // namespace gitapi::cli
