#pragma once

#include <memory>
#include <string_view>

#include "gitapi/model/source_tree.h"

namespace gitapi::formats::source {

// A copy of the folder, which may be null, with that file at a name below it, or with none there. Null where
// nothing is left.
std::shared_ptr<const SourceFolder> with_file(const SourceFolder* folder, std::string_view name,
                                              const SourceFile* file);

}  // namespace gitapi::formats::source
