#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/typed/format.h"
#include "formats/typed/source/sources.h"

namespace gitapi::formats::typed {

// The modules of one format on one side. Few commits need those that they leave alone, so each is put
// together at the first question that it may answer.
class Modules {
 public:
  // Without a tree, a module has no neighbours.
  Modules(const TypedFormat& format, TreeView* tree) : format_(format), tree_(tree) {}
  Modules(const Modules&) = delete;
  Modules& operator=(const Modules&) = delete;

  // It can find its neighbours and its source for as long as this lives.
  Module open(FileSet& set, const TypedFormat::Files& files, const std::string& name,
              const TypedFormat::Files& other_side = {});
  // The source under the folder of a module that has or had this file.
  source::Sources& sources_beside(FileSet& set, std::string_view path);
  // The APIs that have this type.
  std::vector<const Api*> having(std::string_view key);
  // Whether some source was needed that this clone lacks.
  bool lacks_source() const;

 private:
  struct Neighbour {
    FileSet* set;
    TypedFormat::Files files;
    std::optional<Module> apis;
  };

  void find_neighbours();

  const TypedFormat& format_;
  TreeView* tree_;
  std::optional<std::vector<Neighbour>> neighbours_;
  std::size_t questions_ = 0;
  std::unordered_multimap<std::string_view, Neighbour*> by_type_;  // made once there are many questions
  std::map<std::string_view, source::Sources> sources_;            // by root
};

}  // namespace gitapi::formats::typed
