#include "impact/code/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <set>

#include "gitapi/impact/impact.h"
#include "gitapi/model/disk_file.h"
#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

namespace fs = std::filesystem;

bool holds(const fs::path& folder, const char* name) {
  std::error_code error;
  return fs::exists(folder / name, error);
}

bool is_not_the_users(const fs::path& folder) {
  constexpr std::array kNames = {".git",          ".ipynb_checkpoints", "__pycache__",
                                 "site-packages", "dist-packages",      "node_modules"};
  return std::ranges::count(kNames, folder.filename().string()) > 0 || holds(folder, "pyvenv.cfg") ||
         holds(folder, "conda-meta");
}

std::string lower_extension(const fs::path& path) { return lower_case(path.extension().string()); }

// Empty where no working tree holds the path.
fs::path path_in_working_tree(const fs::path& path) {
  for (fs::path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
    if (holds(folder, ".git")) return path.lexically_relative(folder);
  }
  return {};
}

bool is_python_file(const fs::path& path) {
  if (const std::string extension = lower_extension(path); !extension.empty())
    return extension == ".py" || extension == ".pyw" || extension == ".ipynb";
  const std::string start = bytes_on_disk(path, 128).value_or("");
  return start.starts_with("#!") && start.find("python") < start.find('\n');
}

class Search {
 public:
  explicit Search(const Code& code) : code_(code) {}

  void add_typed(const std::string& typed) {
    std::error_code error;
    const fs::path path = fs::canonical(typed, error);
    if (error) throw Error(fmt::format("cannot read the code in '{}': {}", typed, error.message()));
    fs::path shown = code_.names_from_top ? path_in_working_tree(path) : "";
    if (shown.empty()) shown = fs::path(typed).lexically_normal();
    const bool is_folder = fs::is_directory(path, error);
    top_ = is_folder ? path : path.parent_path();
    if (!is_folder) return add_file(shown, path);
    const IgnoreTest ignores = code_.ignore_test ? code_.ignore_test(path) : nullptr;
    add_folder(shown == "." ? "" : shown, path, ignores && ignores(path, true) ? nullptr : ignores);
  }

  std::vector<SourceFile> take() {
    // Links come last, so that a file which is also there itself goes by its own name.
    is_linked_ = true;
    for (; !links_.empty(); links_.pop_front()) add_link(links_.front());
    std::ranges::sort(files_, {}, &SourceFile::shown);
    return std::move(files_);
  }

 private:
  struct Link {
    fs::path shown;
    fs::path path;
    fs::path top;
  };

  void add_link(const Link& link) {
    std::error_code error;
    const fs::path target = fs::canonical(link.path, error);
    top_ = link.top;
    if (fs::is_regular_file(target, error) && is_python_file(link.path))
      return add_file(link.shown, link.path);
    const bool holds_top = target == target.root_path() || is_within(top_.native(), target.native(), '/');
    if (fs::is_directory(target, error) && !holds_top && !is_not_the_users(target) &&
        !is_not_the_users(link.path))
      add_folder(link.shown, link.path, nullptr);
  }

  bool is_new(const fs::path& path) {
    std::error_code error;
    return seen_.insert(is_linked_ ? fs::canonical(path, error) : path).second;
  }

  void add_file(const fs::path& shown, const fs::path& path) {
    if (!is_new(path)) return;
    std::error_code error;
    SourceFile file{.shown = shown,
                    .path = path,
                    .top = top_,
                    .size = fs::file_size(path, error),
                    .is_linked = is_linked_};
    if (error) {
      file.problem = "it cannot be read: " + error.message();
    } else if (file.size > kMaxFileBytes) {
      file.problem = fmt::format("it is larger than the limit of {} MB", kMaxFileBytes >> 20);
    }
    files_.push_back(std::move(file));
  }

  void add_folder(const fs::path& shown, const fs::path& folder, const IgnoreTest& ignores) {
    if (!is_new(folder) && is_linked_) return;
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); entry != fs::end(entry); entry.increment(error))
      entries.push_back(*entry);
    if (error)
      files_.push_back({shown, folder, top_, 0, false, "the folder cannot be read: " + error.message()});
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const fs::path& path = entry.path();
      if (entry.is_symlink(error)) {
        if (!ignores || !ignores(path, false)) links_.push_back({shown / path.filename(), path, top_});
      } else if (entry.is_directory(error)) {
        if (is_not_the_users(path) || (ignores && ignores(path, true))) continue;
        const bool has_own_rules = code_.ignore_test && holds(path, ".git");
        add_folder(shown / path.filename(), path, has_own_rules ? code_.ignore_test(path) : ignores);
      } else if (entry.is_regular_file(error) && is_python_file(path) && !(ignores && ignores(path, false))) {
        add_file(shown / path.filename(), path);
      }
    }
  }

  const Code& code_;
  fs::path top_;
  bool is_linked_ = false;
  std::deque<Link> links_;
  std::set<fs::path> seen_;
  std::vector<SourceFile> files_;
};

}  // namespace

std::vector<SourceFile> find_sources(const Code& code) {
  Search search(code);
  for (const std::string& typed : code.paths) search.add_typed(typed);
  return search.take();
}

bool holds_packages(const fs::path& folder) {
  if (holds(folder, "__init__.py") || holds(folder, "__init__.pyi")) return false;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
       entry != fs::end(entry); entry.increment(error)) {
    if (entry->path().extension() == ".py") return true;
  }
  return false;
}

bool is_notebook(const SourceFile& file) { return lower_extension(file.path) == ".ipynb"; }

}  // namespace gitapi::impact
