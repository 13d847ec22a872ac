#include "formats/typed/source/library.h"

#include <algorithm>

#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::source {
namespace {

constexpr std::size_t kMostShelvedNames = 100'000;
constexpr std::size_t kMostOutlinedBytes = std::size_t{16} << 20;
// Further down, a folder called `test` is a package.
constexpr int kLayoutLevels = 2;

bool is_gradle_or_maven(std::string_view name) {
  return name == "build.gradle" || name == "build.gradle.kts" || name == "pom.xml";
}

bool is_kotlin_test_or_output(std::string_view folder) {
  return folder == "test" || folder == "tests" || folder == "testFixtures" || folder.ends_with("Test") ||
         folder == "samples" || folder == "build";
}

std::vector<std::string> compiled_items(std::string_view project) {
  constexpr std::string_view kItem = "<Compile Include=\"";
  std::vector<std::string> paths;
  for (auto at = project.find(kItem); at != std::string_view::npos; at = project.find(kItem)) {
    project.remove_prefix(at + kItem.size());
    const std::string path = replaced(project.substr(0, project.find_first_of("\"\n")), "\\", "/");
    if (!path.starts_with("../")) continue;
    const std::size_t wildcard = path.find('*');
    paths.emplace_back(wildcard == std::string::npos ? path : parent_of(path.substr(0, wildcard), '/'));
  }
  return paths;
}

}  // namespace

const Layout& kotlin_layout() {
  static constexpr Layout kLayout{".kt", outline_kotlin, is_gradle_or_maven, is_kotlin_test_or_output,
                                  nullptr};
  return kLayout;
}

const Layout& csharp_layout() {
  static constexpr Layout kLayout{
      ".cs", outline_csharp, [](std::string_view name) { return name.ends_with(".csproj"); },
      [](std::string_view folder) { return folder == "obj" || folder == "bin"; }, compiled_items};
  return kLayout;
}

Library::Library(const Layout& its_layout)
    : layout(its_layout), shelves_(kMostShelvedNames), outlines_(kMostOutlinedBytes) {}

std::shared_ptr<const Shelf> Library::shelf(const Folders& folders, const ObjectId& id, int depth) {
  // The first levels leave out more, so their shelves are kept apart.
  ObjectId key = id;
  key.bytes.back() ^= static_cast<std::uint8_t>(std::min(depth, kLayoutLevels));
  {
    const std::lock_guard lock(mutex_);
    if (const auto* known = shelves_.find(key)) return *known;
  }
  auto made = std::make_shared<Shelf>();
  const FolderEntries folder = folders.list(id);
  for (const TreeEntry& entry : folder.entries) {
    if (!entry.is_folder() && layout.is_project_file(entry.name)) made->project_files.push_back(entry.id);
  }
  const bool is_own = (depth == 0 || made->project_files.empty()) && depth < kMaxFolderDepth;
  for (const TreeEntry& entry : is_own ? std::span(folder.entries) : std::span<const TreeEntry>()) {
    if (entry.type == TreeEntry::Type::kFile && entry.name.ends_with(layout.ending)) {
      made->files.emplace_back(entry.name, entry.id);
    } else if (entry.is_folder() && !(depth < kLayoutLevels && layout.holds_no_api(entry.name))) {
      auto below = shelf(folders, entry.id, depth + 1);
      if (!below->files.empty() || !below->folders.empty()) made->folders.emplace_back(entry.name, below);
    }
  }
  const std::lock_guard lock(mutex_);
  shelves_.insert(key, made, 1 + made->files.size() + made->folders.size());
  return made;
}

std::shared_ptr<const Outline> Library::outline(const Folders& folders, const ObjectId& id) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto* known = outlines_.find(id)) return *known;
  }
  const Blob blob = folders.read(id);
  std::shared_ptr<const Outline> made;
  if (blob.is_read()) {
    made = layout.outline(blob.bytes);
  } else if (blob.state != Blob::State::kMissing) {
    made = std::make_shared<const Outline>(std::vector<Declared>(), std::vector<std::string>(), false);
  }
  const std::lock_guard lock(mutex_);
  outlines_.insert(id, made, sizeof(Outline) + blob.bytes.size());
  return made;
}

}  // namespace gitapi::formats::typed::source
