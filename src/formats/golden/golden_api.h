#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/golden/golden.h"
#include "gitapi/python/api/python_api.h"

namespace gitapi::formats::golden {

// Its key is the file's name.
Held held_in(const LoadedFile& file);

// The goldens of one surface on one side.
class GoldenApi : public PythonApi {
 public:
  explicit GoldenApi(FileSet& files) : files_(files) {}

  bool exists() override { return files_.exists(); }
  // Only under the conventional file name.
  Held find(std::string_view path) override;
  // Under any file name. Where the conventional one is absent, this reads the whole folder once.
  Held search(std::string_view path) override;
  const std::vector<Held>& modules() override;
  const std::vector<Held>& classes() override;
  Location locate(const Held& owner, const PlacedMember* member) override;
  bool may_hide(std::string_view path) override { return files_.may_hide(path, kGoldenType); }

 private:
  FileSet& files_;
  std::optional<std::vector<Held>> modules_;
  std::optional<std::vector<Held>> classes_;
  std::optional<std::map<std::string_view, Held>> misnamed_;  // by path
};

}  // namespace gitapi::formats::golden
