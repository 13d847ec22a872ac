#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/python_scope.h"
#include "gitapi/model/review.h"
#include "gitapi/model/source_tree.h"
#include "gitapi/python/names/library.h"

// From the files of a side to its modules.
namespace gitapi::formats::source {

namespace names = python::names;

SharedFile read_python(std::string_view bytes, names::Reading reading, const SharedFile& like);

// That of a link or an oversized file has its error.
names::SharedOutline outline_of(const SharedFile& file);

// "shop/cart/__init__.py" gives "shop.cart". Any other file gives the module that it may be part of.
std::string module_of_file(std::string_view name);

// Where a module's files are, by their names in the tree. Each is empty where there is no such file.
struct ModulePaths {
  std::string code;
  std::string stub;
  std::string other;  // the compiled file, or the folder of a namespace

  const std::string& main() const { return !code.empty() ? code : !stub.empty() ? stub : other; }
};

ModulePaths paths_of_module(const SourceFolder& top, std::string_view module);

names::ModuleFiles files_of_module(const SourceTree& tree, const std::string& module);

names::Rank rank_of(const std::string& module, const PythonScope& policy);

// Both must outlive the library. It reads whichever side `tree` is at the time.
names::Library::Setting library_setting(const SourceTree& tree, const PythonScope& policy,
                                        bool is_thorough = false);

// Whether it is public, or private code that public names may lead into. Tests and excluded modules are read
// only where something imports them.
bool is_always_read(const std::string& module, std::span<const std::string> packages,
                    const PythonScope& policy);

bool is_always_read_file(std::string_view name, std::span<const std::string> packages,
                         const PythonScope& policy);

bool is_in_packages(std::string_view module, std::span<const std::string> packages);

// Of the modules that are always read.
std::vector<Diagnostic> unread_files(const SourceTree& tree, std::span<const std::string> packages,
                                     const PythonScope& policy);

}  // namespace gitapi::formats::source
