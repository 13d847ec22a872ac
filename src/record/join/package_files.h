#pragma once

#include "gitapi/formats/source/reader.h"
#include "record/join/live.h"

namespace gitapi::record {

// The files from which the interpreter imported the packages. Throws Error where one cannot be read.
formats::source::PackageFiles files_behind(const Live& live);

}  // namespace gitapi::record
