#pragma once

#include <string_view>
#include <vector>

#include "gitapi/formats/golden/file_name.h"
#include "gitapi/model/surface.h"
#include "gitapi/python/api/namespace.h"

namespace gitapi::formats::golden {

using namespace python;  // a golden is that model, written down

extern const FileType kGoldenType;

struct GoldenFile : ApiFile {
  GoldenFile() { type = &kGoldenType; }
  std::vector<std::string_view> names() const override { return {golden.path}; }
  bool is_recorded() const override { return version > 0; }
  // Unless it is recorded, it shares its members with other files, and weighs little more than its list of
  // them.
  std::size_t weight(std::size_t bytes) const override {
    return sizeof(Namespace) + (version > 0 ? 4 * bytes : bytes / 4);
  }

  Namespace golden;
  unsigned version = 0;  // of the additions that `gitapi record` makes
};
using LoadedGolden = Loaded<GoldenFile>;

}  // namespace gitapi::formats::golden
