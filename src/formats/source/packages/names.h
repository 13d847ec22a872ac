#pragma once

#include <string>
#include <string_view>

#include "gitapi/model/folders.h"

// What the names in a folder tell.
namespace gitapi::formats::source::packages {

// The module that a file or a folder would be imported as. Empty where it cannot be one.
std::string_view module_of(const TreeEntry& entry);

bool has_init(const FolderEntries& folder);
bool is_environment(const FolderEntries& folder);

// What is never API, and also tools, builds and vendored code, which count only where a project names them.
bool is_seldom_api(std::string_view name);

// As two spellings of a project's name or its package's compare: "My-Lib" gives "my_lib".
std::string normal_name(std::string_view name);

}  // namespace gitapi::formats::source::packages
