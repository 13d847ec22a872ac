#pragma once

#include <memory>

#include "gitapi/model/source_format.h"

namespace gitapi::formats::source {

// A plain one parses every file whole, and resolves every side afresh. One that keeps models compares
// the same snapshots that it gives as models.
std::unique_ptr<const SourceFormat> make_format(bool plain, bool keeps_models = false);

}  // namespace gitapi::formats::source
