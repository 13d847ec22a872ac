#pragma once

#include "formats/typed/language.h"

namespace gitapi::formats::jvm {

const typed::Language& dump_language();

}  // namespace gitapi::formats::jvm
