#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "formats/typed/source/outline.h"
#include "gitapi/model/bounded_cache.h"
#include "gitapi/model/folders.h"

namespace gitapi::formats::typed::source {

// How a language's source lies in a module.
struct Layout {
  std::string_view ending;
  std::shared_ptr<const Outline> (*outline)(std::string_view bytes);
  bool (*is_project_file)(std::string_view name);  // a folder that has one is a module of its own
  bool (*holds_no_api)(std::string_view folder);   // asked of the first two levels
  // The files and folders outside a module that its project file brings in, relative to it.
  std::vector<std::string> (*linked_by)(std::string_view project_file);
};

const Layout& kotlin_layout();
const Layout& csharp_layout();

// The source files of one folder, and of those below it that belong to the same module.
struct Shelf {
  std::vector<std::pair<std::string, ObjectId>> files;
  std::vector<std::pair<std::string, std::shared_ptr<const Shelf>>> folders;
  std::vector<ObjectId> project_files;
};

// Reads one language's source, and remembers it by id for the commits that follow. Safe to share by threads.
class Library {
 public:
  explicit Library(const Layout& its_layout);

  std::shared_ptr<const Shelf> shelf(const Folders& folders, const ObjectId& id, int depth = 0);
  // Null where this clone lacks the blob.
  std::shared_ptr<const Outline> outline(const Folders& folders, const ObjectId& id);

  const Layout& layout;

 private:
  std::mutex mutex_;
  BoundedCache<ObjectId, std::shared_ptr<const Shelf>> shelves_;
  BoundedCache<ObjectId, std::shared_ptr<const Outline>> outlines_;
};

}  // namespace gitapi::formats::typed::source
