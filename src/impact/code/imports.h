#pragma once

#include <set>
#include <string>
#include <string_view>

namespace gitapi::impact {

// Adds the top-level modules that a file may import, or name in a string as mock.patch does. It goes by the
// words of the lines, since it runs before any file is parsed, and so it may add a few too many.
void add_imported_names(std::string_view text, std::set<std::string>& names);

}  // namespace gitapi::impact
