#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"

namespace gitapi {

// Borrowed from a FolderView, which outlives all that is made from it.
struct LoadedFile {
  std::string_view name;
  const ApiFile* content = nullptr;
};

// One folder on one side of a comparison. It reads unchanged files only when asked, and leaves
// out those that cannot be read.
class FolderView {
 public:
  virtual ~FolderView() = default;
  virtual const std::string& path() const = 0;
  virtual bool exists() = 0;
  // The golden of a symbol, where its file has the conventional name. `content` is null otherwise.
  virtual LoadedFile golden(std::string_view symbol) = 0;
  virtual const std::vector<LoadedFile>& modules() = 0;
  virtual const std::vector<LoadedFile>& classes() = 0;
  // The ops that the names of its files promise; nothing is read.
  virtual std::vector<std::string_view> named_ops() = 0;
  // Every file that defines the op, whatever its name.
  virtual std::vector<LoadedFile> api_defs(std::string_view op) = 0;
  // Whether a file that could not be read may hold this golden or op.
  virtual bool may_hide(std::string_view name) = 0;

  std::string path_of(std::string_view file_name) const {
    return path().empty() ? std::string(file_name) : path() + "/" + std::string(file_name);
  }
};

struct SurfaceSide {
  FolderView* folder = nullptr;
  std::vector<LoadedFile> changed;
};

// A folder of API files before and after. The two paths differ where it moved.
struct Surface {
  std::string name;
  SurfaceSide before;
  SurfaceSide after;
  bool is_new = false;    // nobody can have used it yet
  bool is_stale = false;  // what it loses lives on in its subfolders
};

// The ops that differ in one ops.pbtxt.
struct Registry {
  std::string surface;
  std::string file_before;  // empty where that side has none
  std::string file_after;
  std::vector<OpDef> before;
  std::vector<OpDef> after;
};

// All that describes one set of ops. Any part may be missing.
struct OpGroup {
  const Surface* base = nullptr;
  std::vector<const Surface*> languages;
  const Registry* registry = nullptr;
};

}  // namespace gitapi
