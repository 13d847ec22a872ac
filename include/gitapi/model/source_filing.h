#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"
#include "gitapi/model/folders.h"

namespace gitapi {

// A folder or a file of a tree that is one package, or a part of one.
struct SourceRoot {
  std::string package;  // dotted
  std::string name;     // in a SourceTree
  std::string path;     // from the top, which is the empty one
  ObjectId id;
  bool is_folder = true;
  bool is_api = true;                 // otherwise it is there only for the names that lead into it
  std::vector<std::string> left_out;  // globs for the modules that it does not ship

  bool operator==(const SourceRoot&) const = default;
};

struct SourceRoots {
  struct Unread {
    std::string path;
    Problem problem;
    std::optional<ObjectId> missing;  // its blob, where this clone lacks that
  };
  std::vector<SourceRoot> all;       // by package, then by path
  std::vector<Unread> unread;        // without these files, a root that is not found may still be there
  std::vector<std::string> unfound;  // of the packages that the policy names
  std::string advice;                // where none is API, and the tree looks as if one should be
};

// Where source lies, and what its paths call it. One is made for each policy. Safe to share by threads.
class SourceFiling {
 public:
  enum class Role {
    kNone,
    kSource,
    kMarker,  // only its name tells something
  };
  virtual ~SourceFiling() = default;
  virtual Role role_of(std::string_view file_name) const = 0;
  // Whether a file of this name may tell where the roots are.
  virtual bool tells_roots(std::string_view file_name) const = 0;
  // The dotted name that a name in a SourceTree stands for.
  virtual std::string module_of(std::string_view name) const = 0;
  // `called` is set for a folder that a user named, which may itself be a package.
  virtual SourceRoots find_roots(const WholeTree& tree, const std::optional<std::string>& called) const = 0;
};

}  // namespace gitapi
