#include "formats/golden/golden.h"
#include "gitapi/python/api/literals.h"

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
  // File systems take 255 bytes.
  constexpr std::size_t kLongestStem = 249;
  if (name.size() > kLongestStem)
    name = fmt::format("{}~{:016x}", name.substr(0, kLongestStem - 49), python::stable_hash(name));
  return name + ".pbtxt";
}

}  // namespace gitapi::formats::golden
