#include "impact/code/project.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "gitapi/model/disk_file.h"
#include "gitapi/model/text.h"
#include "impact/code/imports.h"
#include "impact/uses/walker.h"

namespace gitapi::impact {
namespace {

void for_each_file(std::vector<ProjectFile>& files, unsigned jobs,
                   const std::function<void(ProjectFile&)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto run = [&] {
    for (std::size_t at = next++; at < files.size(); at = next++) work(files[at]);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t count = 1; count < std::min<std::size_t>(jobs, files.size()); ++count)
    helpers.push_back(std::async(std::launch::async, run));
  run();
  for (std::future<void>& helper : helpers) helper.get();
}

void read_file(ProjectFile& file) {
  std::optional<std::string> bytes =
      file.source.problem.empty() ? bytes_on_disk(file.source.path) : std::nullopt;
  if (bytes) {
    file.text = std::make_unique<const SourceText>(std::move(*bytes), is_notebook(file.source));
  } else {
    file.unread.emplace_back(Place(),
                             file.source.problem.empty() ? "it cannot be read" : file.source.problem);
  }
}

// A template or a fixture that is no Python need not stand in the way of an answer.
bool may_concern(const SourceText& text, const Vocabulary& vocabulary) {
  const auto is_in_text = [&](const std::string& name) {
    return text.bytes().find(name) != std::string::npos;
  };
  if (text.is_notebook() || text.bytes().find('\0') != std::string::npos) return true;
  std::set<std::string> imported;
  add_imported_names(text.bytes(), imported);
  return std::ranges::any_of(vocabulary.roots, is_in_text) || is_in_text("from .") ||
         std::ranges::any_of(imported,
                             [&](const std::string& name) { return vocabulary.own.contains(name); });
}

}  // namespace

Project::Project(const Code& code) : jobs_(code.jobs) {
  for (SourceFile& source : find_sources(code)) files_.push_back({.source = std::move(source)});
  std::mutex mutex;
  for_each_file(files_, jobs_, [&](ProjectFile& file) {
    read_file(file);
    if (file.text == nullptr) return;
    std::set<std::string> names;
    add_imported_names(file.text->error() ? file.text->bytes() : file.text->program(), names);
    const std::lock_guard lock(mutex);
    imported_.merge(names);
  });
  for (const ProjectFile& file : files_) add_modules(file);
  // Any folder that is no package may be on Python's path, so what it holds may be imported by name.
  for (const OwnModule& module : modules_) {
    const OwnModule* parent = module_at(parent_of(module.first, '/'));
    if (parent != nullptr && parent->second != nullptr) continue;
    tops_[last_part(module.first, '/')].push_back(&module);
    vocabulary_.own.emplace(last_part(module.first, '/'));
  }
}

void Project::add_modules(const ProjectFile& file) {
  const std::filesystem::path& path = file.source.path;
  if (path.extension() != ".py") return;
  modules_[path.stem() == "__init__" ? path.parent_path() : path.parent_path() / path.stem()] = &file;
  for (auto folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    modules_.try_emplace(folder, nullptr);
    if (folder == file.source.top) break;
  }
}

void Project::scan(NameSet roots, NameSet changed) {
  vocabulary_.roots = std::move(roots);
  vocabulary_.changed = std::move(changed);
  for_each_file(files_, jobs_, [&](ProjectFile& file) { scan_file(file); });
}

void Project::scan_file(ProjectFile& file) const {
  if (file.text == nullptr) return;
  std::optional<Problem> error = file.text->error();
  if (!error) {
    const syntax::Tree tree = syntax::parse(file.text->program(), syntax::Bodies::kParse);
    if (tree.error) error = {tree.error->line, "it cannot be parsed: " + tree.error->reason};
    file.scan = Walker(file.text->program(), tree.body, vocabulary_).take_scan();
    file.unread = file.text->skipped();
  }
  if (error && may_concern(*file.text, vocabulary_))
    file.unread.emplace_back(Place{error->line}, error->reason);
}

const OwnModule* Project::top_module(std::string_view name, const ProjectFile& importer) const {
  const auto found = tops_.find(name);
  if (found == tops_.end()) return nullptr;
  return std::ranges::max(found->second, {}, [&](const OwnModule* module) {
    const std::string_view folder =
        std::string_view(module->first).substr(0, module->first.size() - name.size());
    const std::size_t shared = common_prefix(folder, importer.source.path.native());
    return std::pair(std::ranges::count(folder.substr(0, shared), '/'), shared == folder.size());
  });
}

const OwnModule* Project::module_at(std::string_view path) const {
  const auto found = modules_.find(path);
  return found == modules_.end() ? nullptr : &*found;
}

}  // namespace gitapi::impact
