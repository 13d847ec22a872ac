#pragma once

#include <cstddef>

namespace gitapi {

// Far above real files: the largest is a few MB, nests 10 deep and has about 50 parameters.
inline constexpr std::size_t kMaxFileBytes = std::size_t{32} << 20;
inline constexpr int kMaxNesting = 64;
inline constexpr std::size_t kMaxParameters = 1000;
inline constexpr int kMaxFolderDepth = 256;

}  // namespace gitapi
