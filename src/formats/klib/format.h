#pragma once

#include <memory>

#include "gitapi/model/api_format.h"

// The `*.klib.api` dumps of Kotlin/Native, JS and Wasm.
namespace gitapi::formats::klib {

std::unique_ptr<const ApiFormat> make_format(bool plain);

}  // namespace gitapi::formats::klib
