#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "formats/ops/op_folder.h"
#include "gitapi/model/api_format.h"

namespace gitapi::formats::ops {

// The ops that differ in one ops.pbtxt.
struct Registry {
  std::string surface;
  std::string file_before;  // empty where that side has none
  std::string file_after;
  std::vector<OpDef> before;
  std::vector<OpDef> after;

  bool lasts() const { return !file_before.empty() && !file_after.empty(); }
};

// All that describes one set of ops. Any part may be missing.
struct OpCatalogue {
  const OpSurface* base = nullptr;  // a language's folder that has nothing to layer over is its own base
  bool base_is_language = false;
  const OpSurface* passing_base = nullptr;  // under such a folder, one that only one side has
  std::vector<const OpSurface*> languages;
  const Registry* registry = nullptr;
  // Where the base or the list is on one side only: the ops that the other side has api_defs for.
  std::set<std::string_view> listed_elsewhere;
};

// The changed api_defs and op lists of a comparison.
struct OpSources {
  OpFolder* folder(FileSet& files) { return &folders.try_emplace(&files, files).first->second; }
  // Those of a tree whose files are named as api_defs, changed or not.
  const std::vector<OpFolder*>& folders_in(TreeView& tree);

  std::map<const FileSet*, OpFolder> folders;
  std::map<const TreeView*, std::vector<OpFolder*>> by_tree;
  std::deque<OpSurface> api_defs;
  std::deque<Registry> registries;
};

// Joins each language and op list to its base, which is added to `sources` if it is unchanged.
std::deque<OpCatalogue> catalogue_ops(OpSources& sources, TreeView& before, TreeView& after);

}  // namespace gitapi::formats::ops
