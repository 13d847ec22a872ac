#pragma once

#include <cstddef>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>

namespace gitapi {

// The bytes of a file or a pipe, cut after `most`. Nothing where it cannot be read, and errno then says why.
std::optional<std::string> bytes_on_disk(const std::filesystem::path& path,
                                         std::size_t most = std::numeric_limits<std::size_t>::max());

}  // namespace gitapi
