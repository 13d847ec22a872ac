#include "git/snapshots/index.h"

#include <fmt/format.h>

#include <cstdlib>

#include "git/git_program.h"
#include "git/handles.h"
#include "gitapi/git/revisions.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::git {
namespace {

void add(IndexedFiles& files, const WantedPath& wanted, std::string_view path, unsigned long mode,
         IndexedFile file) {
  if (!wanted(path) || mode == GIT_FILEMODE_COMMIT) return;
  if (mode == GIT_FILEMODE_LINK) file.version.type = TreeEntry::Type::kSymlink;
  files.insert_or_assign(std::string(path), file);
}

IndexedFiles list_entries(git_index* index, std::time_t written, const WantedPath& wanted) {
  IndexedFiles files;
  for (std::size_t i = 0, count = git_index_entrycount(index); i < count; ++i) {
    const git_index_entry& entry = *git_index_get_byindex(index, i);
    IndexedFile file{.version = {id_of(entry.id)},
                     .unmerged = git_index_entry_is_conflict(&entry) != 0,
                     .skip_worktree = (entry.flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0,
                     .intent_to_add = (entry.flags_extended & GIT_INDEX_ENTRY_INTENT_TO_ADD) != 0};
    // A file touched in the second that the index was written can be edited again and keep its stamp.
    if (!file.unmerged && !file.intent_to_add && entry.file_size > 0 && entry.ctime.seconds < written) {
      file.stamp = {entry.file_size, entry.ino, static_cast<std::uint32_t>(entry.mtime.seconds),
                    static_cast<std::uint32_t>(entry.ctime.seconds)};
    }
    add(files, wanted, entry.path, entry.mode, file);
  }
  return files;
}

// libgit2 cannot read a sparse index, a split one, or one without a checksum. git can read all, but may
// not be installed, and does not give the stamps that spare reading every file.
IndexedFiles list_through_git(const Repository& repository, const WantedPath& wanted) {
  const GitResult result =
      run_git(repository, {"ls-files", "--stage", "-t", "-z", "--full-name", "--", ":/"});
  if (!result.ok) throw Error(fmt::format("cannot read the index: {}; see 'git status'", result.complaint));
  IndexedFiles files;
  for (const std::string_view record : split(result.out, '\0')) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> words = split(record.substr(0, tab), ' ');  // status mode id stage
    if (words.size() != 4) continue;
    add(files, wanted, record.substr(tab + 1), std::stoul(std::string(words[1]), nullptr, 8),
        {.version = {ObjectId::from_hex(words[2]).value()},
         .unmerged = words[3] != "0",
         .skip_worktree = words[0] == "S"});
  }
  return files;
}

}  // namespace

FileStamp FileStamp::of(const struct stat& status) {
  return {static_cast<std::uint32_t>(status.st_size), static_cast<std::uint32_t>(status.st_ino),
          static_cast<std::uint32_t>(status.st_mtime), static_cast<std::uint32_t>(status.st_ctime)};
}

IndexedFiles read_index(const Repository& repository, const WantedPath& wanted) {
  const Repository::Handles& handles = repository.handles();
  const char* chosen = std::getenv("GIT_INDEX_FILE");
  if (chosen == nullptr && repository.is_bare()) {
    throw Error("a bare repository has no index; name two revisions to compare");
  }
  const std::filesystem::path path =
      chosen != nullptr ? (repository.is_bare() ? handles.start : handles.top) / chosen
                        : std::filesystem::path(git_repository_path(handles.repository.get())) / "index";
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    // After `git clone --no-checkout`, every file would look deleted.
    const std::optional<ObjectId> head = try_resolve(repository, "HEAD");
    if (!head || repository.tree(repository.commit(*head).tree).bytes.empty()) return {};
    throw Error(fmt::format("there is no index at '{}'; run 'git checkout', or name two revisions to compare",
                            path.string()));
  }
  git_index* index = nullptr;
  if (git_index_open(&index, path.c_str()) < 0) return list_through_git(repository, wanted);
  const Owned<git_index, git_index_free> owner(index);
  return list_entries(index, status.st_mtime, wanted);
}

}  // namespace gitapi::git
