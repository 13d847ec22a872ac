#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gitapi {

// Which Python code is API, whether it is recorded or read from its source.
struct PythonScope {
  // Import names. Without the list they are found; an empty one reads no source.
  std::optional<std::vector<std::string>> packages;
  std::optional<std::vector<std::string>> paths;  // folders to import from, from the top
  std::vector<std::string> include;               // module globs, as is the next
  std::vector<std::string> exclude;

  bool operator==(const PythonScope&) const = default;
};

}  // namespace gitapi
