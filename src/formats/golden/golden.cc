#include "formats/golden/golden.h"

#include <fmt/format.h>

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
  return name + ".pbtxt";
}

}  // namespace gitapi::formats::golden
