#include <gtest/gtest.h>

#include <filesystem>

#include "fuzz/targets.h"
#include "support/temp_folder.h"

namespace gitapi::fuzz {
namespace {

TEST(Seeds, KeepEveryProperty) {
  for (const auto& [name, target] : targets()) {
    int count = 0;
    for (const auto& seed :
         std::filesystem::directory_iterator(GITAPI_SOURCE_DIR "/tests/fuzz/seeds/" + name)) {
      EXPECT_NO_THROW(target(test::read_file(seed.path()))) << seed.path();
      ++count;
    }
    EXPECT_GT(count, 0) << name;
  }
}

}  // namespace
}  // namespace gitapi::fuzz
