#pragma once

#include <cstddef>

namespace gitapi {

// Call it where about this many bytes were just freed in small pieces. An allocator keeps those for more
// small pieces, so the large tables of the next stage would come on top. Only much is worth giving back.
void note_freed_memory(std::size_t bytes);

}  // namespace gitapi
