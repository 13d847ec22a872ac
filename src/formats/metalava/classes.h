#pragma once

#include <string_view>
#include <vector>

#include "formats/typed/api.h"

namespace gitapi::formats::metalava {

// A class with the members that it has on the JVM, less what versions of metalava list differently.
typed::Type declare_class(std::string_view key, const std::vector<typed::Listed>& lines);

}  // namespace gitapi::formats::metalava
