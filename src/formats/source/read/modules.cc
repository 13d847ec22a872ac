#include "formats/source/read/modules.h"

#include <algorithm>
#include <cctype>

#include "gitapi/formats/source/reader.h"
#include "gitapi/model/api_format.h"
#include "gitapi/model/private_twin.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace {

constexpr FileType kPythonSource{.name = "Python source"};

struct OutlineFile : ApiFile {
  std::size_t weight(std::size_t /*bytes*/) const override { return outline->weight(); }
  names::SharedOutline outline;
};

bool is_module_word(std::string_view word) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
  return !word.empty() && std::isdigit(static_cast<unsigned char>(word[0])) == 0 &&
         std::ranges::all_of(word, is_letter) && word != "__main__" && word != "__pycache__";
}

bool is_test_word(std::string_view word) {
  return word.starts_with("test_") || word == "test" || word == "tests" || word == "testsuite" ||
         word == "conftest" || word == "setup";
}

// Empty where Python would not import the file. A compiled one has its platform between two dots.
std::string_view module_word_of(std::string_view file_name) {
  const std::string_view word = file_name.substr(0, file_name.find('.'));
  const bool is_misnamed = is_python_file(file_name) && parent_of(file_name) != word;
  return file_name == "py.typed" || is_misnamed || !is_module_word(word) ? "" : word;
}

bool holds_modules(const SourceFolder& folder) {
  const auto is_module = [](const SourceFile& file) {
    return !module_word_of(file.name).empty() && !file.name.ends_with(".c");
  };
  return std::ranges::any_of(folder.files, is_module) ||
         std::ranges::any_of(folder.folders, [](const auto& child) {
           return is_module_word(child.name) && holds_modules(*child.folder);
         });
}

std::vector<std::string> submodules_in(const SourceFolder& folder) {
  std::vector<std::string> found;
  for (const SourceFile& file : folder.files) {
    const std::string_view word = module_word_of(file.name);
    if (!word.empty() && word != "__init__") found.emplace_back(word);
  }
  for (const SourceFolder::Child& child : folder.folders) {
    if (is_module_word(child.name) && holds_modules(*child.folder)) found.push_back(child.name);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

ModulePaths paths_in(const SourceFolder* folder, std::string_view word, const std::string& start) {
  ModulePaths paths;
  if (folder == nullptr) return paths;
  auto file = std::ranges::lower_bound(folder->files, word, {}, &SourceFile::name);
  for (; file != folder->files.end() && file->name.starts_with(word); ++file) {
    if (module_word_of(file->name) != word || (file->name.ends_with(".c") && !paths.other.empty())) continue;
    (file->name.ends_with(".py")    ? paths.code
     : file->name.ends_with(".pyi") ? paths.stub
                                    : paths.other) = start + file->name;
  }
  return paths;
}

}  // namespace

bool is_python_file(std::string_view name) { return name.ends_with(".py") || name.ends_with(".pyi"); }

SharedFile read_python(std::string_view bytes, names::Reading reading, const SharedFile& like) {
  auto file = std::make_shared<OutlineFile>();
  file->type = &kPythonSource;
  file->outline = names::read_outline(bytes, reading, outline_of(like).get());
  file->error = file->outline->error();
  return file;
}

names::SharedOutline outline_of(const SharedFile& file) {
  if (file == nullptr) return nullptr;
  if (file->type == &kPythonSource) return static_cast<const OutlineFile&>(*file).outline;
  return std::make_shared<const names::Outline>(file->error.value_or(Problem()));
}

std::string module_of_file(std::string_view name) {
  const std::string_view file_name = last_part(name, '/');
  const std::string_view word = file_name.substr(0, file_name.find('.'));
  const bool is_folders = word == "__init__" || file_name == "py.typed";
  return replaced(
      is_folders ? parent_of(name, '/') : name.substr(0, name.size() - file_name.size() + word.size()), "/",
      ".");
}

ModulePaths paths_of_module(const SourceFolder& top, std::string_view module) {
  const auto names_module = [](std::string_view word) { return is_module_word(word) && word != "__init__"; };
  if (!std::ranges::all_of(split(module, '.'), names_module) || module.empty()) return {};
  const std::string name = replaced(module, ".", "/");
  const std::string_view word = last_part(name, '/');
  const SourceFolder* folder = top.folder(name);
  ModulePaths paths = paths_in(folder, "__init__", name + "/");
  if (paths.main().empty())
    paths = paths_in(top.folder(parent_of(name, '/')), word, name.substr(0, name.size() - word.size()));
  if (paths.main().empty() && folder != nullptr && holds_modules(*folder)) paths.other = name;
  return paths;
}

names::ModuleFiles files_of_module(const SourceTree& tree, const std::string& module) {
  const ModulePaths paths = paths_of_module(*tree.top, module);
  if (paths.main().empty()) return {};
  names::ModuleFiles files{.exists = true};
  if (!paths.code.empty()) files.code = outline_of(tree.load(paths.code));
  if (!paths.stub.empty()) files.stub = outline_of(tree.load(paths.stub));
  const std::string name = replaced(module, ".", "/");
  const std::string_view file_name = last_part(paths.main(), '/');
  files.is_namespace = paths.main() == name;
  files.is_package = files.is_namespace || file_name.starts_with("__init__.");
  // Extension modules link to plain libraries such as libhelp.so.
  files.is_guessed =
      file_name.ends_with(".c") || (file_name.starts_with("lib") && file_name.ends_with(".so") &&
                                    parent_of(file_name) == last_part(module));
  if (files.is_package) {
    const SourceFolder& folder = *tree.top->folder(name);
    files.typed = folder.file("py.typed") != nullptr;
    files.submodules = submodules_in(folder);
  }
  return files;
}

names::Rank rank_of(const std::string& module, const PythonScope& policy) {
  bool is_public = true;
  std::string name;
  for (const std::string_view word : split(module, '.')) {
    const bool is_top = name.empty();
    (name += is_top ? "" : ".") += word;
    if (python::any_matches(policy.exclude, name)) return names::Rank::kExcluded;
    is_public = (is_public && !word.starts_with('_') && (is_top || !is_test_word(word))) ||
                python::any_matches(policy.include, name) ||
                (policy.packages && std::ranges::count(*policy.packages, name) > 0);
  }
  return is_public ? names::Rank::kPublic : names::Rank::kPrivate;
}

names::Library::Setting library_setting(const SourceTree& tree, const PythonScope& policy, bool is_thorough) {
  return {.find = [&tree](const std::string& module) { return files_of_module(tree, module); },
          .rank = [&policy](const std::string& module) { return rank_of(module, policy); },
          .is_thorough = is_thorough};
}

bool is_in_packages(std::string_view module, std::span<const std::string> packages) {
  return std::ranges::any_of(packages,
                             [&](const std::string& package) { return is_within(module, package); });
}

bool is_always_read(const std::string& module, std::span<const std::string> packages,
                    const PythonScope& policy) {
  if (!is_in_packages(module, packages) && !is_in_packages(public_twin_of(module), packages)) return false;
  const std::vector<std::string_view> words = split(module, '.');
  if (!std::ranges::all_of(words, is_module_word)) return false;
  const names::Rank rank = rank_of(module, policy);
  return rank == names::Rank::kPublic ||
         (rank == names::Rank::kPrivate && std::ranges::none_of(words, is_test_word));
}

bool is_always_read_file(std::string_view name, std::span<const std::string> packages,
                         const PythonScope& policy) {
  return is_python_file(name) && is_always_read(module_of_file(name), packages, policy);
}

std::vector<Diagnostic> unread_files(const SourceTree& tree, std::span<const std::string> packages,
                                     const PythonScope& policy) {
  std::vector<Diagnostic> found;
  for (const SourceDifference& file : differences_between(nullptr, tree.top.get())) {
    if (is_always_read_file(file.name, packages, policy))
      report_problems(tree.path_of(file.name), Side::kAfter, tree.load(file.name)->error, {}, found);
  }
  return found;
}

}  // namespace gitapi::formats::source
