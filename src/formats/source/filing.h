#pragma once

#include <memory>
#include <string_view>

#include "gitapi/model/python_scope.h"
#include "gitapi/model/source_filing.h"

namespace gitapi::formats::source {

std::unique_ptr<const SourceFiling> make_filing(const PythonScope& scope);

SourceFiling::Role role_of_file(std::string_view file_name);

}  // namespace gitapi::formats::source
