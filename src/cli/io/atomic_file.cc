#include "cli/io/atomic_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <tuple>
#include <utility>

#include "cli/io/signals.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::cli {
namespace {

constexpr int kMostLinks = 40;  // the system's own

mode_t new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

bool names_a_descriptor(const std::filesystem::path& real) {
  const std::filesystem::path folder = real.parent_path();
  return folder == "/dev/fd" || (folder.filename() == "fd" && folder.native().starts_with("/proc/"));
}

// Follows links, also to a file that is yet to be made, but not through a descriptor to what lies behind it.
std::filesystem::path end_of_links(std::filesystem::path path) {
  for (int step = 0; step < kMostLinks; ++step) {
    std::error_code error;
    const auto folder = std::filesystem::canonical(path.has_parent_path() ? path.parent_path() : ".", error);
    if (error) break;
    path = folder / path.filename();
    const auto link = std::filesystem::read_symlink(path, error);
    if (error || names_a_descriptor(path)) break;
    path = folder / link;
  }
  return path;
}

// A copy of this process's own descriptor shares its position, so what others write there later follows on.
int open_descriptor(const std::filesystem::path& path) {
  if (path.parent_path() != "/dev/fd" && !is_within(path.native(), fmt::format("/proc/{}", getpid()), '/'))
    return open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  const std::string name = path.filename();
  int number = -1;
  const bool is_number =
      std::from_chars(name.data(), name.data() + name.size(), number).ptr == name.data() + name.size();
  // One that is closed on exec was not inherited: it is a file that gitapi has opened itself.
  if (is_number && fcntl(number, F_GETFD) == 0) return fcntl(number, F_DUPFD_CLOEXEC, 0);
  errno = EBADF;
  return -1;
}

// Access control lists and security labels are among them.
bool copy_attributes([[maybe_unused]] const std::string& from, [[maybe_unused]] int to) {
#ifdef __linux__
  constexpr std::size_t kMostBytes = std::size_t{64} << 10;
  std::string names(kMostBytes, '\0');
  names.resize(
      static_cast<std::size_t>(std::max<ssize_t>(listxattr(from.c_str(), names.data(), kMostBytes), 0)));
  fremovexattr(to, "system.posix_acl_access");  // the folder's default
  std::string value(kMostBytes, '\0');
  for (const std::string_view listed : split(names, '\0')) {
    const std::string name(listed);
    if (name.empty()) continue;
    const ssize_t size = getxattr(from.c_str(), name.c_str(), value.data(), kMostBytes);
    if (size < 0 || fsetxattr(to, name.c_str(), value.data(), static_cast<std::size_t>(size), 0) != 0)
      return false;
  }
#endif
  return true;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

// The file grows first, so that a full disk leaves the old content whole.
bool overwrite(int file, std::string_view bytes) {
  const off_t old_size = lseek(file, 0, SEEK_END);
  const std::size_t shared = std::min(static_cast<std::size_t>(old_size), bytes.size());
  if (!write_all(file, bytes.substr(shared)) || fsync(file) != 0) {
    std::ignore = ftruncate(file, old_size);
    return false;
  }
  return lseek(file, 0, SEEK_SET) == 0 && write_all(file, bytes.substr(0, shared)) &&
         ftruncate(file, static_cast<off_t>(bytes.size())) == 0 && fsync(file) == 0;
}

}  // namespace

AtomicFile::AtomicFile(const std::string& path) : path_(path), target_(end_of_links(path)) {
  struct stat old = {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (!exists && errno == ELOOP) fail();
  if (const bool is_open = names_a_descriptor(target_); is_open || (exists && !S_ISREG(old.st_mode))) {
    descriptor_ = is_open ? open_descriptor(target_) : open(target_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  if (exists && access(target_.c_str(), W_OK) != 0) fail();
  unfinished_ = std::filesystem::path(target_).replace_filename(".gitapi-XXXXXX");
  remove_on_interrupt(unfinished_.c_str());  // first, since a signal may come as soon as the file exists
  descriptor_ = mkostemp(unfinished_.data(), O_CLOEXEC);
  if (descriptor_ < 0) {
    remove_on_interrupt(nullptr);
    fail();
  }
  // Only root can give a file away, and doing so clears some bits of the mode.
  may_rename_ = !exists || (old.st_nlink == 1 && fchown(descriptor_, old.st_uid, old.st_gid) == 0 &&
                            copy_attributes(target_, descriptor_));
  if (may_rename_) fchmod(descriptor_, exists ? old.st_mode & 07777 : new_file_mode());
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!unfinished_.empty()) unlink(unfinished_.c_str());
  remove_on_interrupt(nullptr);
}

void AtomicFile::commit() {
  if (is_direct()) return;
  if (fsync(descriptor_) != 0) fail();
  if (!may_rename_ || rename(unfinished_.c_str(), target_.c_str()) != 0) {
    if (may_rename_ && errno != EBUSY) fail();  // a file that is mounted into a container is busy
    copy_into_place();
    unlink(unfinished_.c_str());
  }
  remove_on_interrupt(nullptr);
  unfinished_.clear();
}

// For a file that another cannot stand in for. An interrupt waits until it is done.
void AtomicFile::copy_into_place() const {
  std::string bytes(static_cast<std::size_t>(lseek(descriptor_, 0, SEEK_END)), '\0');
  if (std::cmp_not_equal(pread(descriptor_, bytes.data(), bytes.size(), 0), bytes.size())) fail();
  const int file = open(target_.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) fail();
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &usual);
  const bool is_written = overwrite(file, bytes);
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  if (close(file) != 0 || !is_written) fail();
}

void AtomicFile::fail() const {
  throw Error(fmt::format("cannot write '{}': {}", path_, std::strerror(errno)));
}

void write_whole(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  if (!write_all(file.descriptor(), bytes))
    throw Error(fmt::format("cannot write '{}': {}", path, std::strerror(errno)));
  file.commit();
}

}  // namespace gitapi::cli
