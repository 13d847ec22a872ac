#pragma once

#include <string>
#include <string_view>

namespace gitapi::report {

// Any bytes as one line of valid UTF-8 that cannot drive a terminal or reorder what it shows.
// Control and bidirectional characters are spelled out, as \n, \x1b or \u202e, and so is a workflow command.
std::string safe_text(std::string_view text);

}  // namespace gitapi::report
