#include "gitapi/model/free_memory.h"

// Null unless the program is linked with mimalloc.
extern "C" [[gnu::weak]] void mi_collect(bool force);

namespace gitapi {

void note_freed_memory(std::size_t bytes) {
  constexpr std::size_t kMuch = std::size_t{16} << 20;
  if (bytes >= kMuch && mi_collect != nullptr) mi_collect(true);
}

}  // namespace gitapi
