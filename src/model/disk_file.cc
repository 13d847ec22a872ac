#include "gitapi/model/disk_file.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace gitapi {

std::optional<std::string> bytes_on_disk(const std::filesystem::path& path, std::size_t most) {
  std::string bytes;
  // A growing string would copy each file several times. A pipe has no size.
  std::error_code no_size;
  if (const std::uintmax_t size = std::filesystem::file_size(path, no_size); !no_size)
    bytes.reserve(std::min<std::uintmax_t>(size, most));
  std::ifstream file(path, std::ios::binary);
  for (std::array<char, 1 << 16> block; file && bytes.size() < most;) {
    file.read(block.data(), static_cast<std::streamsize>(std::min(block.size(), most - bytes.size())));
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  return file || file.eof() ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace gitapi
