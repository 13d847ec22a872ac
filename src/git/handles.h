#pragma once

#include <atomic>
#include <filesystem>
#include <unordered_map>
#include <unordered_set>

#include "git/library.h"
#include "git/pack/pack_store.h"
#include "gitapi/git/repository.h"

namespace gitapi::git {

// An object of a snapshot. A file past the size limit has a size and no bytes.
struct HeldObject {
  std::size_t size = 0;
  std::shared_ptr<const std::string> bytes;
};

struct Repository::Handles {
  // All three are null in Repository::in_memory().
  Owned<git_repository, git_repository_free> repository;
  Owned<git_odb, git_odb_free> objects;
  Owned<git_config, git_config_free> config;  // a snapshot of the files

  std::filesystem::path start;  // where the search for the repository began
  std::filesystem::path top;    // of the working tree; empty where there is none
  std::string prefix;
  bool reftable = false;  // libgit2 cannot read such refs, so git is asked

  // libgit2 1.5 knows nothing of these.
  std::unordered_set<ObjectId> shallow;
  std::unordered_map<ObjectId, ObjectId> replacements;
  std::unordered_map<ObjectId, std::vector<ObjectId>> grafts;

  std::unordered_map<ObjectId, HeldObject> held;

  std::unique_ptr<PackStore> packs;  // null in Repository::in_memory()
  std::vector<std::filesystem::path> pack_folders;
  mutable std::atomic<std::uint64_t> scanned_packs =
      0;  // their times of change, when a miss last rescanned them
};

// Reads a setting as git reads a boolean.
bool is_true(const std::optional<std::string>& value);

// The commit that an object is or that a chain of tags leads to, if any.
std::optional<ObjectId> peel_to_commit(const Repository& repository, ObjectId id);

std::string shallow_message(const std::string& needed, const std::string& fetch_arguments = "");
[[noreturn]] void fail_missing_tree(const Repository& repository, const ObjectId& id);

}  // namespace gitapi::git
