#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"
#include "gitapi/model/folders.h"

// What a format sees of the two trees. All of it is borrowed from the comparison.
namespace gitapi {

template <typename File>
struct Loaded {
  std::string_view name;
  const File* content = nullptr;
};
using LoadedFile = Loaded<ApiFile>;

// For a format, which knows the class of a file of its own type.
template <typename File>
Loaded<File> loaded_as(const LoadedFile& file) {
  return {file.name, static_cast<const File*>(file.content)};
}

// The files of one surface on one side. It reads unchanged files only when asked, and leaves out those
// that cannot be read. Where a surface is a folder, a file's name is its last part, and otherwise its whole
// path. Not thread-safe.
class FileSet {
 public:
  virtual ~FileSet() = default;
  // The folder, or what Filing::surface_of gave.
  virtual const std::string& path() const = 0;
  virtual std::string path_of(std::string_view file_name) const = 0;
  // All else that its side has, such as the source beside these files.
  virtual WholeTree tree() const = 0;
  // Whether it holds any API file.
  virtual bool exists() = 0;
  // Sorted. Nothing is read.
  virtual std::vector<std::string_view> file_names() = 0;

  // `content` is null where there is no such file of that type. One that is unreadable gets a diagnostic.
  virtual LoadedFile find(std::string_view file_name, const FileType& type) = 0;
  // `wanted` picks files by name, before they are read.
  virtual std::vector<LoadedFile> files(const FileType& type, bool (*wanted)(std::string_view) = nullptr) = 0;
  // The files that define something which the type would put under another file name.
  virtual std::vector<LoadedFile> misnamed(const FileType& type) = 0;
  // For a type that is read in pairs.
  virtual SharedBytes bytes(std::string_view file_name) = 0;
  // Whether a file that could not be read may define this name.
  virtual bool may_hide(std::string_view name, const FileType& type) = 0;
};

// One side of a comparison, for a look beyond the surfaces that changed.
class TreeView {
 public:
  virtual ~TreeView() = default;
  // Of every set of files that may be a surface.
  virtual std::vector<std::string> paths() const = 0;
  // An empty set where the tree has none at that path.
  virtual FileSet& at(const std::string& path) = 0;
  // The path's last name, with as much more of it as tells it from the other surfaces.
  virtual std::string surface_name(const std::string& path) = 0;
  // The set of this type that lies closest to `near`, among those called `name` if given; else null.
  virtual FileSet* nearest(const FileType& type, const std::string& near, std::string_view name = {}) = 0;
};

enum class Standing {
  kLasting,
  kNew,    // nobody can have used it yet
  kStale,  // what it loses lives on in its subfolders
};

struct SurfaceSide {
  FileSet* files = nullptr;
  std::vector<LoadedFile> changed;  // the readable ones of one format
};

// One API before and after. The two paths differ where it moved.
struct Surface {
  std::string name;
  SurfaceSide before;
  SurfaceSide after;
  Standing standing = Standing::kLasting;
};

}  // namespace gitapi
