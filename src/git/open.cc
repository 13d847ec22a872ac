// Finding and opening a repository. git's environment is applied here, since libgit2 1.5 refuses half of it.
#include <fmt/format.h>
#include <git2/odb_backend.h>
#include <git2/sys/odb_backend.h>
#include <git2/sys/repository.h>

#include <cstdlib>
#include <fstream>

#include "git/alternates.h"
#include "git/git_program.h"
#include "git/handles.h"
#include "git/loose_guard.h"
#include "git/revisions/refs.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::git {
namespace {

namespace fs = std::filesystem;
using Handles = Repository::Handles;

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

fs::path real_folder(const fs::path& path) {
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  if (error) throw Error(fmt::format("cannot enter '{}': {}", path.string(), error.message()));
  return real;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return folder == "/" || is_within(path.native(), folder.native(), '/');
}

[[noreturn]] void fail_sha256() {
  throw Error(
      "this repository uses SHA-256 ids, and gitapi reads only SHA-1; "
      "compare two checked-out folders with 'gitapi diff --no-index OLD NEW'");
}

int open_handle(Handles& handles) {
  git_repository* repository = nullptr;
  int status = 0;
  if (const auto folder = variable("GIT_DIR")) {
    status = git_repository_open_ext(&repository, (handles.start / *folder).c_str(),
                                     GIT_REPOSITORY_OPEN_NO_SEARCH | GIT_REPOSITORY_OPEN_NO_DOTGIT, nullptr);
  } else {
    const bool cross = is_true(variable("GIT_DISCOVERY_ACROSS_FILESYSTEM"));
    status =
        git_repository_open_ext(&repository, handles.start.c_str(), cross ? GIT_REPOSITORY_OPEN_CROSS_FS : 0,
                                std::getenv("GIT_CEILING_DIRECTORIES"));
  }
  handles.repository.reset(repository);
  return status;
}

// libgit2 misses most ways of setting safe.directory, so git has the last word on another owner's repository.
int open_if_git_trusts(Handles& handles) {
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
  const int status = open_handle(handles);
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 1);
  if (status < 0 || run_git({"-C", handles.start, "rev-parse", "--git-dir"}).ok) return status;
  const char* top = git_repository_workdir(handles.repository.get());
  const fs::path folder = real_folder(top != nullptr ? top : git_repository_path(handles.repository.get()));
  throw Error(
      fmt::format("the repository at '{0}' belongs to another user; if you trust it, run "
                  "git config --global --add safe.directory '{0}'",
                  folder.string()));
}

void find_repository(Handles& handles) {
  int status = open_handle(handles);
  if (status == GIT_EOWNER || (status < 0 && last_error().find("safe.directory") != std::string::npos)) {
    status = open_if_git_trusts(handles);
  }
  if (status >= 0) return;
  const std::string why = last_error();
  if (status == GIT_ENOTFOUND) {
    if (const auto folder = variable("GIT_DIR")) {
      throw Error(fmt::format("not a git repository: GIT_DIR is '{}'; correct it or unset it", *folder));
    }
    throw Error(fmt::format("not a git repository: '{}'; run gitapi inside one, or name one with -C PATH",
                            handles.start.string()));
  }
  if (why.find("'sha256'") != std::string::npos) fail_sha256();
  throw Error(fmt::format("cannot open the repository: {}; if git can, use a fresh clone of it", why));
}

std::optional<std::string> file_setting(const Handles& handles, const char* key) {
  const char* value = nullptr;
  if (git_config_get_string(&value, handles.config.get(), key) < 0) return std::nullopt;
  return value;
}

void read_format(Handles& handles) {
  git_config* config = nullptr;
  check(git_repository_config_snapshot(&config, handles.repository.get()), "read git's configuration");
  handles.config.reset(config);
  if (file_setting(handles, "extensions.objectformat").value_or("sha1") != "sha1") fail_sha256();
  handles.reftable = file_setting(handles, "extensions.refstorage").value_or("files") != "files";
}

fs::path common_folder(const Handles& handles) { return git_repository_commondir(handles.repository.get()); }

void add_backend(git_odb* objects, git_odb_backend* backend, int priority) {
  check(git_odb_add_backend(objects, backend, priority), "open the repository's objects");
}

// A pre-receive hook finds the pushed objects only through these variables. libgit2 is given each folder,
// since it misreads some lists of alternates.
void open_objects(Handles& handles) {
  const auto own = variable("GIT_OBJECT_DIRECTORY");
  std::vector<fs::path> folders =
      with_alternates(own ? handles.start / *own : common_folder(handles) / "objects",
                      variable("GIT_ALTERNATE_OBJECT_DIRECTORIES").value_or(""), handles.start);
  git_odb* objects = nullptr;
  check(git_odb_new(&objects), "open the repository's objects");
  handles.objects.reset(objects);
  for (const fs::path& folder : folders) {
    git_odb_backend* backend = nullptr;
    check(git_odb_backend_pack(&backend, folder.c_str()), "open the repository's packs");
    add_backend(objects, backend, kGuardPriority + 1);
    check(git_odb_backend_loose(&backend, folder.c_str(), -1, 0, 0, 0), "open the repository's objects");
    add_backend(objects, backend, kGuardPriority - 1);
    handles.pack_folders.push_back(folder / "pack");
  }
  git_repository_set_odb(handles.repository.get(), objects);
  handles.packs = std::make_unique<PackStore>(folders);
  guard_loose_objects(objects, std::move(folders));
}

fs::path top_of(const Handles& handles) {
  if (const auto folder = variable("GIT_WORK_TREE")) return real_folder(handles.start / *folder);
  const char* found = git_repository_workdir(handles.repository.get());
  if (found == nullptr) return {};
  if (!variable("GIT_DIR") || file_setting(handles, "core.worktree")) return real_folder(found);
  // With GIT_DIR alone git takes the current folder for the top. Inside the repository's own checkout,
  // where a hook may have changed folder, that would make every file look deleted.
  std::error_code error;
  const fs::path own = fs::canonical(found, error);
  return !error && fs::exists(own / ".git", error) && is_inside(handles.start, own) ? own : handles.start;
}

void find_working_tree(Handles& handles) {
  handles.top = top_of(handles);
  if (handles.top.empty()) return;
  const char* known = git_repository_workdir(handles.repository.get());
  if (known == nullptr || handles.top / "" != known) {  // libgit2 leaks when given the same again
    check(git_repository_set_workdir(handles.repository.get(), handles.top.c_str(), 0),
          "use the working tree");
  }
  const bool in_git_folder =
      is_inside(handles.start, real_folder(git_repository_path(handles.repository.get())));
  if (handles.start != handles.top && is_inside(handles.start, handles.top) && !in_git_folder) {
    handles.prefix = handles.start.lexically_relative(handles.top).string() + "/";
  }
}

// The ids on each line of a file that may be absent.
std::vector<std::vector<ObjectId>> id_lines(const fs::path& path) {
  std::ifstream file(path);
  std::error_code error;
  if (!file && fs::exists(path, error)) throw Error(fmt::format("cannot read '{}'", path.string()));
  std::vector<std::vector<ObjectId>> lines;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#')) continue;
    std::vector<ObjectId> ids;
    for (const std::string_view word : split(line, ' ')) {
      if (const auto id = ObjectId::from_hex(word.substr(0, 2 * ObjectId::kSize))) ids.push_back(*id);
    }
    if (!ids.empty()) lines.push_back(std::move(ids));
  }
  return lines;
}

void read_history_edits(const Repository& repository) {
  Handles& handles = repository.handles();
  const fs::path common = common_folder(handles);
  for (const auto& ids : id_lines(common / "shallow")) handles.shallow.insert(ids[0]);
  for (const auto& ids : id_lines(common / "info/grafts")) {
    handles.grafts[ids[0]].assign(ids.begin() + 1, ids.end());
  }
  if (variable("GIT_NO_REPLACE_OBJECTS")) return;
  for (const Ref& ref : list_refs(repository, "refs/replace/")) {
    if (const auto id = ObjectId::from_hex(ref.name)) handles.replacements[*id] = ref.target;
  }
  if (!handles.replacements.empty() && !is_true(repository.config("core.usereplacerefs").value_or("true"))) {
    handles.replacements.clear();
  }
}

}  // namespace

Repository Repository::open() { return open("."); }

Repository Repository::open(const std::string& path) {
  Repository repository = in_memory();
  Handles& handles = repository.handles();
  handles.start = real_folder(path.empty() ? "." : path);
  find_repository(handles);
  read_format(handles);
  open_objects(handles);
  find_working_tree(handles);
  read_history_edits(repository);
  return repository;
}

Repository Repository::in_memory() {
  start_library();
  return Repository(std::make_unique<Handles>());
}

Repository::Repository(std::unique_ptr<Handles> handles) : handles_(std::move(handles)) {}
Repository::Repository(Repository&&) noexcept = default;
Repository& Repository::operator=(Repository&&) noexcept = default;
Repository::~Repository() = default;

bool Repository::is_bare() const { return handles_->top.empty(); }
bool Repository::is_shallow() const { return !handles_->shallow.empty(); }
const std::string& Repository::prefix() const { return handles_->prefix; }

std::optional<std::string> Repository::config(const std::string& key) const {
  if (!handles_->config) return std::nullopt;
  // libgit2 does not see these, of which `git -c KEY=VALUE api` sets the first.
  if (variable("GIT_CONFIG_PARAMETERS") || variable("GIT_CONFIG_COUNT") || variable("GIT_CONFIG_GLOBAL") ||
      variable("GIT_CONFIG_SYSTEM")) {
    const GitResult result = run_git({"-C", handles_->start, "config", "--null", "--get", key});
    if (result.ok) return result.out.substr(0, result.out.find('\0'));
  }
  return file_setting(*handles_, key.c_str());
}

bool is_true(const std::optional<std::string>& value) {
  int result = 0;
  return value && git_config_parse_bool(&result, value->c_str()) == 0 && result != 0;
}

}  // namespace gitapi::git
