#include "formats/golden/golden.h"

#include <fmt/format.h>

#include <cstdint>

namespace gitapi::formats::golden {

const FileType kGoldenType{.name = "golden", .file_name_for = golden_file_name, .stands_for_source = true};

std::string golden_file_name(std::string_view symbol) {
  std::string name;
  for (const char c : symbol) {
    // Other letters have cases too, and more than one encoding.
    if (const auto byte = static_cast<unsigned char>(c); byte >= 0x80) {
      name += fmt::format("%{:02x}", byte);
      continue;
    }
    const bool capital = c >= 'A' && c <= 'Z';
    if (capital) name += '-';
    name += capital ? static_cast<char>(c - 'A' + 'a') : c;
  }
  // File systems take 255 bytes. The hash is FNV-1a, which is the same everywhere.
  constexpr std::size_t kLongestStem = 249;
  if (name.size() > kLongestStem) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    name = fmt::format("{}~{:016x}", name.substr(0, kLongestStem - 49), hash);
  }
  return name + ".pbtxt";
}

}  // namespace gitapi::formats::golden
