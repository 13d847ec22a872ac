#pragma once

#include <string_view>

#include "gitapi/model/api_file.h"

namespace gitapi::readers {

ApiFile parse_api_def(std::string_view text);

}  // namespace gitapi::readers
