#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace gitapi::impact {

using IgnoreTest = std::function<bool(const std::filesystem::path& path, bool is_folder)>;

// The user's Python code, and how to read it.
struct Code {
  std::vector<std::string> paths;  // files and folders, as typed
  bool names_from_top = false;     // names files from the top of their working tree, as a forge does
  unsigned jobs = 1;
  // Gives the ignore rules of the working tree that holds a folder.
  std::function<IgnoreTest(const std::filesystem::path& folder)> ignore_test;
};

}  // namespace gitapi::impact
