#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "gitapi/impact/code.h"

namespace gitapi::impact {

struct SourceFile {
  std::string shown;           // under the path that was typed
  std::filesystem::path path;  // canonical, up to a link inside a folder that was typed
  std::filesystem::path top;   // the folder that was typed, or the file's own
  std::uintmax_t size = 0;
  bool is_linked = false;  // so it may lie anywhere, and --fix does not write there
  std::string problem;     // why it cannot be read; such an entry may be a folder
};

// The Python files and notebooks, sorted, each once. A path that is typed is read even where it is ignored.
std::vector<SourceFile> find_sources(const Code& code);

bool is_notebook(const SourceFile& file);

}  // namespace gitapi::impact
