#pragma once

#include <memory>

#include "gitapi/model/api_format.h"

// The signature files that metalava writes for Android libraries.
namespace gitapi::formats::metalava {

std::unique_ptr<const ApiFormat> make_format(bool plain);

}  // namespace gitapi::formats::metalava
