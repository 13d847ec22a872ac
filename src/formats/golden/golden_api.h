#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/python/golden.h"

namespace gitapi::formats::python {

// The goldens of one surface on one side, read as far as they are asked for. Not thread-safe.
class GoldenFolder {
 public:
  explicit GoldenFolder(FileSet& files) : files_(files) {}

  bool exists() { return files_.exists(); }
  std::string path_of(std::string_view file_name) const { return files_.path_of(file_name); }
  // The golden of a symbol, where its file has the conventional name. `content` is null otherwise.
  LoadedGolden golden(std::string_view symbol);
  // The same, under any file name. Where the conventional one is absent, this reads the whole folder once.
  LoadedGolden golden_under_any_name(std::string_view symbol);
  LoadedGolden golden_even_if_unlisted(std::string_view symbol);
  const std::vector<LoadedGolden>& modules();
  const std::vector<LoadedGolden>& classes();
  // Whether a file that could not be read may be this symbol's golden.
  bool may_hide(std::string_view symbol) { return files_.may_hide(symbol, kGoldenType); }

 private:
  FileSet& files_;
  std::optional<std::vector<LoadedGolden>> modules_;
  std::optional<std::vector<LoadedGolden>> classes_;
  std::optional<std::map<std::string_view, LoadedGolden>> misnamed_;  // by symbol
};

struct GoldenSide {
  GoldenFolder* folder = nullptr;
  std::vector<LoadedGolden> changed;
};

struct GoldenSurface {
  std::string name;
  GoldenSide before;
  GoldenSide after;
  Standing standing = Standing::kLasting;
};

}  // namespace gitapi::formats::python
