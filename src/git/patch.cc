#include "gitapi/git/patch.h"

#include <fmt/format.h>
#include <git2.h>

#include "git/library.h"
#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"

namespace gitapi::git {
namespace {

std::optional<Object> side_of(const Repository& repository, const std::string& path, const ObjectId& blob) {
  if (blob == ObjectId{}) return Object{};
  if (repository.size_of(blob).value_or(0) > kMaxFileBytes) return std::nullopt;
  std::optional<Object> object = repository.find(blob);
  if (!object) fail_missing_file(repository, path, blob);
  return object;
}

// To libgit2, a null buffer is a file that is not there.
const char* buffer_of(const ObjectId& blob, const Object& object) {
  if (blob == ObjectId{}) return nullptr;
  return object.bytes.empty() ? "" : object.bytes.data();
}

std::string unified_diff(std::string_view before, const std::string& old_path, std::string_view after,
                         const std::string& path, const git_diff_options* options) {
  git_patch* made = nullptr;
  const int status = git_patch_from_buffers(&made, before.data(), before.size(), old_path.c_str(),
                                            after.data(), after.size(), path.c_str(), options);
  const Owned<git_patch, git_patch_free> patch(made);
  git_buf buffer = {};
  const Owned<git_buf, git_buf_dispose> owner(&buffer);
  if (status != 0 || git_patch_to_buf(&buffer, patch.get()) != 0)
    throw Error(fmt::format("cannot make the diff of {}", path));
  return {buffer.ptr, buffer.size};
}

}  // namespace

std::optional<Sides> sides_of(const Repository& repository, const ChangedFile& file) {
  std::optional<Object> before = side_of(repository, file.from.empty() ? file.path : file.from, file.before);
  std::optional<Object> after = side_of(repository, file.path, file.after);
  if (!before || !after) return std::nullopt;
  return Sides{std::move(*before), std::move(*after)};
}

std::string patch_of(const Repository& repository, const ChangedFile& file) {
  const std::string& old_path = file.from.empty() ? file.path : file.from;
  if (file.before == file.after) return {};
  const std::optional<Sides> sides = sides_of(repository, file);
  if (!sides)
    return fmt::format("diff --git a/{} b/{}\nThe file is too large to show\n", old_path, file.path);

  return unified_diff({buffer_of(file.before, sides->before), sides->before.bytes.size()}, old_path,
                      {buffer_of(file.after, sides->after), sides->after.bytes.size()}, file.path, nullptr);
}

std::string hunks_between(std::string_view before, std::string_view after) {
  git_diff_options options;
  git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags |= GIT_DIFF_FORCE_TEXT;
  const std::string patch = unified_diff(before, "file", after, "file", &options);
  const std::size_t first = patch.find("\n@@");
  return first == std::string::npos ? "" : patch.substr(first + 1);
}

}  // namespace gitapi::git
