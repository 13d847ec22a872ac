#pragma once

#include <string_view>

#include "gitapi/model/filing.h"

// Where Kotlin's three sorts of API file lie. Only their content tells them apart, and all of one module are
// one set of files.
namespace gitapi::formats::typed::kotlin {

inline constexpr FileType kJvmDump{"Kotlin API dump"};
inline constexpr FileType kKlibDump{"klib dump"};
inline constexpr FileType kSignatureFile{"metalava signature file"};

struct DumpPath {
  std::string_view module;  // its folder
  std::string_view target;
  std::string_view name;
  bool is_usual = true;
};

DumpPath take_apart(std::string_view path);

// By how it opens. Any other text, an empty one included, may be a JVM dump.
const FileType& type_by_opening(std::string_view bytes);

const Filing& dump_filing();

}  // namespace gitapi::formats::typed::kotlin
