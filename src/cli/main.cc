#ifdef GITAPI_MIMALLOC
#include <mimalloc.h>
#endif

#include "cli/run.h"

#ifdef GITAPI_MIMALLOC
namespace {

// Rebuilding an op list from its deltas touches megabytes of fresh memory, and a fault for each small page
// takes a fifth of `show`.
void ask_for_large_pages() {
  mi_option_set_default(mi_option_large_os_pages, 1);
  mi_option_set_default(mi_option_eager_commit_delay, 0);
}

// Shared libraries allocate before main() does, which settles the pages of the main thread's heap.
[[gnu::section(".preinit_array"), gnu::used]] constexpr auto kBeforeLibraries = ask_for_large_pages;

}  // namespace
#endif

int main(int argc, char** argv) { return gitapi::cli::run({argv + 1, argv + argc}); }
