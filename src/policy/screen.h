#pragma once

#include <string>
#include <string_view>

namespace gitapi::policy {

// Throws Error for a file that the TOML parser would crash on, or misname the fault of.
void screen(std::string_view bytes, const std::string& name);

}  // namespace gitapi::policy
