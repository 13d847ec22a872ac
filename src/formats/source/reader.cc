#include "gitapi/formats/source/reader.h"

#include <algorithm>
#include <cstring>

#include "formats/source/filing.h"
#include "formats/source/read/source_api.h"
#include "gitapi/model/error.h"

namespace gitapi::formats::source {
namespace {

// A file's id is its number.
class FilesInMemory : public SourceReader {
 public:
  explicit FilesInMemory(PackageFiles files) : files_(std::move(files)) {}

  std::shared_ptr<const SourceFolder> top() {
    auto next = files_.cbegin();
    return folder_at("", next);
  }

  SharedFile load(const SourceFile& file, std::string_view /*name*/) const override {
    std::size_t number = 0;
    std::memcpy(&number, file.id.bytes.data(), sizeof number);
    auto& [bytes, content] = contents_[number];
    if (content == nullptr) content = read_python(bytes, names::Reading::kWhole, nullptr);
    return content;
  }

  void fail_missing(const std::string& path, const ObjectId& /*id*/) const override {
    throw Error(path + " is missing");
  }

 private:
  // Takes the files whose names start so, which stand together.
  std::shared_ptr<const SourceFolder> folder_at(std::string_view start, PackageFiles::const_iterator& next) {
    auto folder = std::make_shared<SourceFolder>();
    while (next != files_.end() && next->first.starts_with(start)) {
      const std::string_view name = next->first;
      const std::size_t slash = name.find('/', start.size());
      const std::string word(name.substr(start.size(), slash - start.size()));
      if (slash != std::string_view::npos) {
        folder->folders.push_back({word, folder_at(name.substr(0, slash + 1), next)});
        continue;
      }
      const std::size_t number = contents_.size();
      contents_.emplace_back(next++->second, nullptr);
      if (role_of_file(word) == SourceFiling::Role::kNone) continue;
      std::memcpy(folder->files.emplace_back(SourceFile{word}).id.bytes.data(), &number, sizeof number);
    }
    std::ranges::sort(folder->folders, {}, &SourceFolder::Child::name);
    return folder;
  }

  PackageFiles files_;
  mutable std::vector<std::pair<std::string_view, SharedFile>> contents_;
};

}  // namespace

PackageReading read_packages(PackageFiles files, std::vector<std::string> packages,
                             const PythonScope& policy) {
  const auto reader = std::make_shared<FilesInMemory>(std::move(files));
  const SourceTree tree{reader->top(), reader.get()};
  PythonScope named = policy;
  named.packages = packages;
  SharedSnapshot snapshot = SnapshotMaker(true).snapshot_of(tree, packages, named);
  std::vector<Diagnostic> unread = unread_files(tree, packages, named);
  return {
      std::make_shared<SourceApi>(std::move(snapshot), tree, std::move(packages), std::move(named), reader),
      std::move(unread)};
}

}  // namespace gitapi::formats::source
