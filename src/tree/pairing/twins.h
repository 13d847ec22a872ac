#pragma once

#include <functional>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "gitapi/tree/api_tree.h"
#include "tree/path_index.h"

namespace gitapi::tree {

// How much two sets have in common. A greater one is the closer.
struct Likeness {
  std::size_t same_blobs = 0;
  std::size_t same_folder_names = 0;  // at the two ends of their paths
  bool operator>(const Likeness& other) const {
    return std::tie(same_blobs, same_folder_names) > std::tie(other.same_blobs, other.same_folder_names);
  }
};

Likeness likeness_of(SurfaceFiles& a, SurfaceFiles& b);

// How many lines one set has more often than the other, whatever their files and their spacing.
std::size_t unlike_lines(SurfaceFiles& a, SurfaceFiles& b);

struct Twin {
  SurfaceFiles* set = nullptr;
  Likeness likeness;
};

// Finds, on one side, the sets that have the very files of another.
class TwinFinder {
 public:
  explicit TwinFinder(ApiTree& side) : side_(side) {}

  // The closest that `admits` takes, among those of its type that share a good part of their files with it.
  std::optional<Twin> find(SurfaceFiles& set, const std::function<bool(SurfaceFiles&)>& admits);

 private:
  void index();

  ApiTree& side_;
  std::vector<SurfaceFiles*> sets_;
  std::unordered_map<ObjectId, PathIndex> by_blob_;
};

}  // namespace gitapi::tree
