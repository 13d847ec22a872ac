#pragma once

#include "formats/typed/language.h"

namespace gitapi::formats::klib {

const typed::Language& klib_language();

}  // namespace gitapi::formats::klib
