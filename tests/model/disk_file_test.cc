#include "gitapi/model/disk_file.h"

#include <gtest/gtest.h>

#include <cerrno>

#include "support/temp_folder.h"

namespace gitapi {
namespace {

TEST(BytesOnDisk, GivesEveryByteOfAnySize) {
  const test::TempFolder folder;
  for (const std::size_t size : {0, 1, 65535, 65536, 65537, 200000}) {
    std::string bytes;
    for (std::size_t at = 0; at < size; ++at) bytes += static_cast<char>(at % 251);
    folder.write("file", bytes);
    EXPECT_EQ(bytes_on_disk(folder.path("file")), bytes) << size;
  }
}

TEST(BytesOnDisk, StopsAtTheLimit) {
  const test::TempFolder folder;
  folder.write("file", "abcdef");
  EXPECT_EQ(bytes_on_disk(folder.path("file"), 4), "abcd");
  EXPECT_EQ(bytes_on_disk(folder.path("file"), 6), "abcdef");
  EXPECT_EQ(bytes_on_disk(folder.path("file"), 7), "abcdef");
  EXPECT_EQ(bytes_on_disk("/dev/zero", 70000), std::string(70000, '\0'));
}

TEST(BytesOnDisk, SaysWhyAFileCannotBeRead) {
  const test::TempFolder folder;
  const auto error_of = [](const std::filesystem::path& path) { return bytes_on_disk(path) ? 0 : errno; };
  EXPECT_EQ(error_of(folder.path("absent")), ENOENT);
  EXPECT_EQ(error_of(folder.path()), EISDIR);
}

}  // namespace
}  // namespace gitapi
