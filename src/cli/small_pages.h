#pragma once

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace gitapi::cli {

// Undoes what main.cc asks for. Large pages shorten a brief command, but make a whole walk larger and, in a
// virtual machine that hands free large pages back to its host, slower.
inline void use_small_pages() {
#ifdef __linux__
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
#endif
}

}  // namespace gitapi::cli
