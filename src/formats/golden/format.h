#pragma once

#include <memory>

#include "gitapi/model/api_format.h"

namespace gitapi::formats::golden {

std::unique_ptr<const ApiFormat> make_format(bool plain);

}  // namespace gitapi::formats::golden
