#pragma once

#include <string>
#include <string_view>

namespace gitapi::formats::golden {

// Where TensorFlow's generator would put the golden of a symbol.
std::string golden_file_name(std::string_view symbol);

}  // namespace gitapi::formats::golden
