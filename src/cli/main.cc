#ifdef GITAPI_MIMALLOC
#include <mimalloc.h>
#endif

#include "cli/run.h"

int main(int argc, char** argv) {
#ifdef GITAPI_MIMALLOC
  // Rebuilding an op list from its deltas touches megabytes of fresh memory, one fault to a small page.
  mi_option_enable(mi_option_large_os_pages);
#endif
  return gitapi::cli::run({argv + 1, argv + argc});
}
