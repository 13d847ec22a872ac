#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "impact/code/files.h"
#include "impact/code/source_text.h"
#include "impact/uses/scan.h"

namespace gitapi::impact {

struct ProjectFile {
  SourceFile source;
  std::unique_ptr<const SourceText> text;             // null where it cannot be read
  std::vector<std::pair<Place, std::string>> unread;  // the file or a notebook's cell, and why
  Scan scan;
};

// A module of the user's, by its path without ".py" or "/__init__". Its file is null for a folder with no
// __init__.py.
using OwnModule = std::pair<const std::string, const ProjectFile*>;

// The user's files, and the modules that they form.
class Project {
 public:
  // Reads the files, and parses none.
  explicit Project(const Code& code);

  // The top-level modules that they may import.
  const std::set<std::string>& imported() const { return imported_; }
  // Walks each file. Only its scan is kept, since the trees of a large program would not fit in memory.
  void scan(NameSet roots, NameSet changed);

  unsigned jobs() const { return jobs_; }
  const std::vector<ProjectFile>& files() const { return files_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }

  // The module that `import name` finds from this file: of several, the nearest. Null where there is none.
  const OwnModule* top_module(std::string_view name, const ProjectFile& importer) const;
  const OwnModule* module_at(std::string_view path) const;

 private:
  void add_modules(const ProjectFile& file);
  void scan_file(ProjectFile& file) const;

  unsigned jobs_;
  std::vector<ProjectFile> files_;
  std::set<std::string> imported_;
  std::map<std::string, const ProjectFile*, std::less<>> modules_;
  std::map<std::string_view, std::vector<const OwnModule*>> tops_;  // by name
  Vocabulary vocabulary_;
};

}  // namespace gitapi::impact
