#pragma once

#include <string>

namespace gitapi::test {

// Makes any missing parent folders. Both throw on failure.
void write_file(const std::string& path, const std::string& bytes);
std::string read_file(const std::string& path);

// A new empty folder, deleted with all that it holds.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string path(const std::string& name) const { return path_ + "/" + name; }

  void write(const std::string& name, const std::string& bytes) const { write_file(path(name), bytes); }
  std::string read(const std::string& name) const { return read_file(path(name)); }
  bool exists(const std::string& name) const;
  void remove(const std::string& name) const;  // a file or a whole folder

 private:
  std::string path_;
};

}  // namespace gitapi::test
