#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "formats/golden/golden.h"

namespace gitapi::formats::golden {

// Remembers parsed member blocks, since goldens repeat a few thousand of them a million times.
// Bounded, and safe to share by threads.
class BlockCache {
 public:
  BlockCache();
  ~BlockCache();
  struct State;
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

// Null where the bytes are no golden. Without a cache, they are parsed whole.
SharedFile read_golden(std::string_view bytes, BlockCache* cache);

// Parses the text whole. Members stay in the order of the file.
GoldenFile parse_golden(std::string_view text);

// The result of parse_golden, from cached blocks. Nothing where the layout is not the generator's, or where
// any part has a problem.
std::optional<GoldenFile> parse_golden_by_blocks(std::string_view text, BlockCache& cache);

}  // namespace gitapi::formats::golden
