#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/python_scope.h"
#include "gitapi/model/review.h"
#include "gitapi/python/api/python_api.h"

// The source reader, for files that are not in a repository.
namespace gitapi::formats::source {

// The bytes of each file, by its name below the folder that it is imported from, such as "shop/cart.py". Only
// the name matters of a compiled module and of py.typed.
using PackageFiles = std::map<std::string, std::string, std::less<>>;

struct PackageReading {
  std::shared_ptr<python::PythonApi> api;
  std::vector<Diagnostic> unread;  // the files that do not parse
};

// `packages` are the dotted names that are API. Names may lead into the other files.
PackageReading read_packages(PackageFiles files, std::vector<std::string> packages,
                             const PythonScope& policy);

// Whether the reader needs the bytes of a file of this name.
bool is_python_file(std::string_view name);

}  // namespace gitapi::formats::source
