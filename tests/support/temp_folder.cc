#include "support/temp_folder.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace gitapi::test {

namespace fs = std::filesystem;

void write_file(const std::string& path, const std::string& bytes) {
  fs::create_directories(fs::path(path).parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path);
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

TempFolder::TempFolder() : path_(fs::canonical(fs::temp_directory_path()) / "gitapi-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot make " + path_);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool TempFolder::exists(const std::string& name) const { return fs::exists(fs::symlink_status(path(name))); }

void TempFolder::remove(const std::string& name) const {
  if (fs::remove_all(path(name)) == 0) throw std::runtime_error("nothing to remove at " + path(name));
}

}  // namespace gitapi::test
