#pragma once

#include <string>

#include "gitapi/git/repository.h"

// Turns files that are in no commit into a tree, so that every comparison is one of two trees.
// The trees hold only *.pbtxt files, and live in memory, where the repository's reads find them.
// A file past kMaxFileBytes is not read: `size_of` gives its size.
namespace gitapi::git {

// Untracked files are included; ignored ones are not. Files outside a sparse cone stay as indexed.
ObjectId snapshot_worktree(Repository& repository);
ObjectId snapshot_index(Repository& repository);
ObjectId snapshot_folder(Repository& repository, const std::string& folder);
// A tree that holds this one file, called `name`.
ObjectId snapshot_file(Repository& repository, const std::string& file, const std::string& name);

}  // namespace gitapi::git
