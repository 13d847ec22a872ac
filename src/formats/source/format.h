#pragma once

#include <memory>

#include "gitapi/model/source_format.h"

namespace gitapi::formats::source {

// A plain one parses every file whole, and resolves every side afresh.
std::unique_ptr<const SourceFormat> make_format(bool plain);

}  // namespace gitapi::formats::source
