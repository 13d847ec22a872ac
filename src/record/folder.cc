#include "gitapi/record/folder.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <tuple>

#include "gitapi/formats/golden/file_name.h"
#include "gitapi/model/disk_file.h"
#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::record {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_file(std::string_view verb, const fs::path& path, const std::string& why) {
  throw Error(fmt::format("cannot {} '{}': {}", verb, path.string(), why));
}

// A checkout may have added carriage returns, and an editor a byte order mark.
std::string as_written(std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  std::erase(text, '\r');
  return text;
}

std::string text_of(const fs::directory_entry& entry) {
  std::optional<std::string> text = bytes_on_disk(entry.path(), kMaxFileBytes);
  if (!text) fail_file("read", entry.path(), std::strerror(errno));
  return as_written(std::move(*text));
}

// Found as text, since a golden that a merge has left unreadable is still the recorder's to mend.
std::string_view top_field(std::string_view text, std::string_view name) {
  const std::string opening = fmt::format("\n{}: ", name);
  const std::size_t at = text.starts_with(opening.substr(1)) ? 0 : text.find(opening);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(text.find(' ', at) + 1);
  text = text.substr(0, text.find('\n'));
  return text.size() > 1 && text.starts_with('"') ? text.substr(1, text.size() - 2) : text;
}

bool is_stale(const std::string& name, std::string_view text, const std::vector<std::string>& packages) {
  const std::string_view path = top_field(text, "path");
  // A copy under another name is somebody's own.
  if (top_field(text, "recorded").empty() || formats::golden::golden_file_name(path) != name) return false;
  // A private class may lie in a package's private twin, as pytest's do in _pytest.
  return packages.empty() || std::ranges::any_of(packages, [&](const std::string& package) {
           return is_within(path, package) || is_within(path, "_" + package);
         });
}

int version_of(std::string_view text) {
  return static_cast<int>(std::strtol(std::string(top_field(text, "recorded")).c_str(), nullptr, 10));
}

// A replaced file keeps its owner and its permissions. Only root can give a file away.
void take_over(const fs::path& old_file, const fs::path& new_file) {
  struct stat old = {};
  if (stat(old_file.c_str(), &old) != 0) return;
  std::ignore = chown(new_file.c_str(), old.st_uid, old.st_gid);
  chmod(new_file.c_str(), old.st_mode & 07777);
}

// Holds the new files until all are written. Signals wait meanwhile, so that none leaves the work half done.
class Staging {
 public:
  explicit Staging(const fs::path& folder) : path_(folder / ".gitapi-XXXXXX") {
    for (fs::path above = fs::absolute(folder); !fs::exists(fs::symlink_status(above));
         above = above.parent_path())
      made_.push_back(above);
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old_mask_);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  ~Staging() {
    std::error_code ignored;
    if (is_open_) fs::remove_all(path_, ignored);
    for (const fs::path& folder : made_) rmdir(folder.c_str());  // only those that stayed empty
    pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
  }

  void write(const Files& files) {
    const fs::path folder = fs::path(path_).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    is_open_ = !error && mkdtemp(path_.data()) != nullptr;
    if (!is_open_) fail_file("write in", folder, error ? error.message() : std::strerror(errno));
    for (const auto& [name, text] : files) {
      std::ofstream file(path_of(name), std::ios::binary);
      file << text;
      file.close();
      if (!file) fail_file("write", folder / name, std::strerror(errno));
      take_over(folder / name, path_of(name));
    }
  }

  fs::path path_of(const std::string& name) const { return fs::path(path_) / name; }

 private:
  std::string path_;
  bool is_open_ = false;
  std::vector<fs::path> made_;  // the innermost first
  sigset_t old_mask_{};
};

}  // namespace

Update plan_update(const std::string& folder, Files goldens, const std::vector<std::string>& packages) {
  const int our_version = goldens.empty() ? 0 : version_of(goldens.begin()->second);
  Update update{.folder = folder, .after = std::move(goldens)};
  std::error_code error;
  fs::directory_iterator entries(folder, error);
  if (error && error != std::errc::no_such_file_or_directory) fail_file("read", folder, error.message());
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename();
    const auto wanted = update.after.find(name);
    const bool is_plain = fs::is_regular_file(entry.symlink_status());
    if (wanted == update.after.end() && (!is_plain || !name.ends_with(".pbtxt"))) continue;
    std::string text = is_plain ? text_of(entry) : "";
    if (wanted == update.after.end() && !is_stale(name, text, packages)) continue;
    if (version_of(text) > our_version)
      throw Error(
          fmt::format("'{}' was recorded by a newer gitapi; upgrade this one", entry.path().string()));
    if (wanted != update.after.end() && wanted->second == text) {
      update.unchanged.insert(update.after.extract(wanted));
      continue;
    }
    if (!is_plain || (version_of(text) == 0 && !text.empty())) update.in_the_way.push_back(name);
    update.before[name] = std::move(text);
  }
  std::ranges::sort(update.in_the_way);
  return update;
}

std::string recorded_symbol(std::string_view golden) {
  const std::string text = as_written(std::string(golden));
  return std::string(top_field(text, "recorded").empty() ? "" : top_field(text, "path"));
}

void apply(const Update& update) {
  const fs::path folder = update.folder;
  if (!update.in_the_way.empty()) {
    throw Error(
        fmt::format("'{}' is in the way, and `record` did not write it; move it, or choose another --output",
                    (folder / update.in_the_way.front()).string()));
  }
  if (update.is_empty()) return;
  Staging staging(folder);
  staging.write(update.after);
  for (const auto& [name, text] : update.after) {
    if (std::rename(staging.path_of(name).c_str(), (folder / name).c_str()) != 0)
      fail_file("write", folder / name, std::strerror(errno));
  }
  for (const auto& [name, text] : update.before) {
    if (!update.after.contains(name) && unlink((folder / name).c_str()) != 0)
      fail_file("delete", folder / name, std::strerror(errno));
  }
}

}  // namespace gitapi::record
