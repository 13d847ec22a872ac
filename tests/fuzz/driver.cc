#include <cstdint>
#include <cstdlib>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const gitapi::fuzz::Target target = [] {
    const char* name = std::getenv("GITAPI_FUZZ_TARGET");
    return gitapi::fuzz::targets().at(name != nullptr ? name : "");
  }();
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
