#pragma once

#include <optional>
#include <string_view>

#include "gitapi/readers/readers.h"

namespace gitapi::readers {

// Parses the text whole. Members stay in the order of the file, until `finish_golden`.
ApiFile parse_golden(std::string_view text);

// The same result, from cached blocks. Nothing where the layout is not the generator's, or where
// any part has a problem.
std::optional<ApiFile> parse_golden_by_blocks(std::string_view text, BlockCache& cache);

// Sorts and checks the members, and recognises a class-style message.
void finish_golden(ApiFile& file);

}  // namespace gitapi::readers
