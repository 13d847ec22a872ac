#pragma once

#include <string>
#include <string_view>

// IPython's own syntax in a notebook's cell. Each result is as long as its input, so that places stay.
namespace gitapi::impact {

// As under %%bash.
bool is_in_other_language(std::string_view cell);

// Spaces for all but the line ends.
std::string blanked(std::string_view text);

// Each magic and shell line becomes a harmless 0. The Python after %time and its like stays.
std::string without_magics(std::string_view cell);

}  // namespace gitapi::impact
