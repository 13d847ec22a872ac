#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "gitapi/git/repository.h"

// Turns files that are in no commit into a tree, so that every comparison is one of two trees.
// The trees hold only the files that `wanted` picks, and live in memory, where the repository's reads find
// them. A file past kMaxFileBytes is not read: `size_of` gives its size.
namespace gitapi::git {

using WantedPath = std::function<bool(std::string_view path)>;

// Untracked files are included; ignored ones are not. Files outside a sparse cone stay as indexed.
ObjectId snapshot_worktree(Repository& repository, const WantedPath& wanted);
ObjectId snapshot_index(Repository& repository, const WantedPath& wanted);
// A file that `by_name` picks is held empty, and is not read.
ObjectId snapshot_folder(Repository& repository, const std::string& folder, const WantedPath& wanted,
                         const WantedPath& by_name = {});
// A tree that holds this one file, called `name`.
ObjectId snapshot_file(Repository& repository, const std::string& file, const std::string& name);
ObjectId snapshot_texts(Repository& repository, const std::map<std::string, std::string>& texts_by_path);
// The tree without some of the files that lie directly in one of its folders.
ObjectId snapshot_without(Repository& repository, const ObjectId& tree, std::string_view folder,
                          const std::set<std::string, std::less<>>& file_names);

}  // namespace gitapi::git
