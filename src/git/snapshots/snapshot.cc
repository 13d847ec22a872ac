#include "gitapi/git/snapshot.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <functional>

#include "git/handles.h"
#include "git/snapshots/index.h"
#include "gitapi/model/error.h"

namespace gitapi::git {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_unreadable(const fs::path& path, const std::string& why) {
  throw Error(fmt::format("cannot read '{}': {}", path.string(), why));
}

// Nothing where no file is there; a failure to look is not that.
std::optional<struct stat> status_of(const fs::path& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) == 0)
    return S_ISDIR(status.st_mode) ? std::nullopt : std::optional(status);
  if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
  fail_unreadable(path, std::strerror(errno));
}

FileVersion read_version(Repository& repository, const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::symlink_status(path, error);
  if (fs::is_symlink(status)) {
    return {hold_blob(repository, fs::read_symlink(path, error)), TreeEntry::Type::kSymlink};
  }
  if (!fs::is_regular_file(status)) fail_unreadable(path, error ? error.message() : "not a regular file");
  return {hold_file(repository, path)};
}

// Adds the wanted files under `top` that `files` lacks. `counts` gets paths from `top`, a folder's with
// a final slash.
void add_files(Repository& repository, const fs::path& top, FilesByPath& files, const WantedPath& wanted,
               const std::function<bool(const std::string&)>& counts) {
  std::vector<std::string> folders = {""};
  while (!folders.empty()) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(top / folder, error); entry != fs::end(entry); entry.increment(error)) {
      const std::string name = entry->path().filename();
      const std::string path = folder + name;
      std::error_code vanished;
      if (!entry->is_symlink(vanished) && entry->is_directory(vanished)) {
        if (name != ".git" && counts(path + "/")) folders.push_back(path + "/");
      } else if (wanted(path) && !files.contains(path) && counts(path)) {
        files[path] = read_version(repository, entry->path());
      }
    }
    if (error) fail_unreadable(top / folder, error.message());
  }
}

// An unmerged file has no one content. Markers after one side's text have the readers say so.
FileVersion conflicted(Repository& repository, const IndexedFile& file) {
  const std::optional<Object> side = repository.find(file.version.id);
  const std::string text(side ? side->bytes : "");
  return {hold_blob(repository, text + "\n<<<<<<< unmerged\n=======\n>>>>>>> unmerged\n")};
}

// Whether the file is the indexed one but for the line ends that checkout gave it.
bool is_only_converted(const Repository& repository, const std::string& path, const ObjectId& indexed) {
  git_oid oid{};
  const Repository::Handles& handles = repository.handles();
  return git_repository_hashfile(&oid, handles.repository.get(), (handles.top / path).c_str(),
                                 GIT_OBJECT_BLOB, path.c_str()) == 0 &&
         id_of(oid) == indexed;
}

std::optional<FileVersion> tracked_version(Repository& repository, const std::string& path,
                                           const IndexedFile& file) {
  const fs::path whole = repository.handles().top / path;
  const std::optional<struct stat> status = status_of(whole);
  if (!status) {
    if (file.unmerged) return conflicted(repository, file);
    return file.skip_worktree ? std::optional(file.version) : std::nullopt;
  }
  if (file.stamp == FileStamp::of(*status)) return file.version;
  const FileVersion version = read_version(repository, whole);
  // With core.symlinks off, a link is checked out as a file that holds its target.
  if (version.id == file.version.id) return file.version;
  const auto& bytes = repository.handles().held.at(version.id).bytes;
  const bool has_crlf = bytes && bytes->find("\r\n") != std::string::npos;
  return has_crlf && is_only_converted(repository, path, file.version.id) ? file.version : version;
}

// As in `git status`: not ignored, and not in a nested repository or a folder that may not be entered.
bool counts_as_untracked(const Repository& repository, const std::string& path) {
  const Repository::Handles& handles = repository.handles();
  const fs::path whole = handles.top / path;
  if (path.ends_with('/')) {
    if (access(whole.c_str(), R_OK | X_OK) != 0 || access((whole / ".git").c_str(), F_OK) == 0) return false;
  }
  int ignored = 0;
  check(git_ignore_path_is_ignored(&ignored, handles.repository.get(), path.c_str()),
        "read the ignore rules");
  return ignored == 0;
}

}  // namespace

ObjectId snapshot_worktree(Repository& repository, const WantedPath& wanted) {
  if (repository.is_bare())
    throw Error("a bare repository has no working tree; name two revisions to compare");
  FilesByPath files;
  for (const auto& [path, file] : read_index(repository, wanted)) {
    if (const auto version = tracked_version(repository, path, file)) files[path] = *version;
  }
  add_files(repository, repository.handles().top, files, wanted,
            [&](const std::string& path) { return counts_as_untracked(repository, path); });
  return hold_tree(repository, files);
}

ObjectId snapshot_index(Repository& repository, const WantedPath& wanted) {
  FilesByPath files;
  for (const auto& [path, file] : read_index(repository, wanted)) {
    if (!file.intent_to_add) files[path] = file.unmerged ? conflicted(repository, file) : file.version;
  }
  return hold_tree(repository, files);
}

ObjectId snapshot_folder(Repository& repository, const std::string& folder, const WantedPath& wanted,
                         const WantedPath& by_name) {
  FilesByPath files;
  add_files(repository, folder, files, wanted, [&](const std::string& path) {
    if (path.ends_with('/') || !by_name || !by_name(path)) return true;
    files[path] = {hold_blob(repository, "")};
    return false;
  });
  return hold_tree(repository, files);
}

ObjectId snapshot_file(Repository& repository, const std::string& file, const std::string& name) {
  return hold_tree(repository, {{name, {hold_file(repository, file)}}});
}

ObjectId snapshot_texts(Repository& repository, const std::map<std::string, std::string>& texts_by_path) {
  FilesByPath files;
  for (const auto& [path, text] : texts_by_path) files[path] = {hold_blob(repository, text)};
  return hold_tree(repository, files);
}

}  // namespace gitapi::git
