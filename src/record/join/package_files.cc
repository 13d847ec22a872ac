#include "record/join/package_files.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "gitapi/formats/source/packages.h"
#include "gitapi/model/error.h"
#include "record/disk_folders.h"

namespace gitapi::record {
namespace {

class FileGatherer {
 public:
  formats::source::PackageFiles files;

  // `above` holds the folders on the way here, to which a link may lead back.
  void add(const std::filesystem::path& path, const std::string& name,
           std::set<std::filesystem::path> above) {
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error)) return add_file(path, name);
    if (!above.insert(std::filesystem::canonical(path, error)).second) return;
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
      const std::string last = entry.path().filename();
      if (!entry.is_directory(error) || (formats::source::is_identifier(last) && last != "__pycache__"))
        add(entry.path(), fmt::format("{}/{}", name, last), above);
    }
  }

 private:
  void add_file(const std::filesystem::path& path, const std::string& name) {
    const auto [file, is_new] = files.try_emplace(name);
    if (!is_new || !formats::source::is_python_file(name)) return;
    const std::optional<std::string> bytes = bytes_of(path);
    if (!bytes) throw Error(fmt::format("cannot read '{}', or it is too large", path.string()));
    file->second = *bytes;
  }
};

}  // namespace

formats::source::PackageFiles files_behind(const Live& live) {
  FileGatherer gatherer;
  for (const auto& [package, place] : live.places) {
    const std::filesystem::path path = place;
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
      gatherer.add(path, package, {});
    } else {
      gatherer.add(path, path.filename(), {});
      gatherer.add(path.parent_path() / (package + ".pyi"), package + ".pyi", {});
    }
  }
  return std::move(gatherer.files);
}

}  // namespace gitapi::record
