#include "git/library.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <mutex>

#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"

#ifdef __SANITIZE_ADDRESS__
// libgit2 1.5 leaks a buffer for each regular expression that does not match, as when it opens a partial
// clone.
extern "C" const char* __lsan_default_suppressions() { return "leak:libpcre2"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
#endif

namespace gitapi::git {

constexpr std::size_t kWindowBytes = std::size_t{16} << 20;

void start_library() {
  static std::once_flag once;
  std::call_once(once, [] {
    check(git_libgit2_init(), "start libgit2");

    // Its cache doubles the time of a walk.
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    // Mapped pack pages count as resident memory, and by default 8 GB of them are kept.
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, kWindowBytes);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, 4 * kWindowBytes);

    // Harmless to a reader, or dealt with when the repository is opened.
    std::array extensions = {"compatobjectformat", "noop-v1",    "objectformat",      "partialclone",
                             "preciousobjects",    "refstorage", "relativeworktrees", "submodulepathconfig",
                             "worktreeconfig"};
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
    if (std::getenv("GIT_CONFIG_NOSYSTEM") != nullptr) {
      git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, GIT_CONFIG_LEVEL_SYSTEM, "");
    }
  });
}

void require_resources() {
  // What libgit2 may need at once: a pack with its index, and a window on each.
  constexpr std::size_t kSpareMemory = 2 * kWindowBytes + kMaxFileBytes;
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
    throw Error("too many files are open; raise the limit, as with 'ulimit -n 1024'");
  for (const int end : ends) close(end);
  void* spare = mmap(nullptr, kSpareMemory, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (spare == MAP_FAILED) throw std::bad_alloc();
  munmap(spare, kSpareMemory);
}

std::string last_error() {
  const git_error* error = git_error_last();
  return error != nullptr && error->message != nullptr ? error->message : "unknown error";
}

void check(int status, const std::string& action) {
  if (status >= 0) return;
  require_resources();
  throw Error(fmt::format("cannot {}: {}", action, last_error()));
}

}  // namespace gitapi::git
