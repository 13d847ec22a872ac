#pragma once

#include <string>
#include <string_view>

namespace gitapi::cli {

// A file that takes its new content whole or not at all: it is written beside its place, and moved there by
// `commit`. It keeps its owner, its permissions and its links. A device, a pipe or an open descriptor such
// as /dev/fd/3 is written directly. One may be open at a time.
class AtomicFile {
 public:
  explicit AtomicFile(const std::string& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  int descriptor() const { return descriptor_; }
  bool is_direct() const { return unfinished_.empty(); }
  void commit();

 private:
  void copy_into_place() const;
  [[noreturn]] void fail() const;

  std::string path_;    // as it was given
  std::string target_;  // what its links lead to
  std::string unfinished_;
  int descriptor_ = -1;
  bool may_rename_ = true;
};

// Gives the file this content, in that way. Throws Error where it cannot.
void write_whole(const std::string& path, std::string_view bytes);

}  // namespace gitapi::cli
