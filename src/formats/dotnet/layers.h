#pragma once

#include <string>
#include <string_view>

#include "formats/typed/format.h"

// Which project and target a file belongs to, and how a project's files add up.
namespace gitapi::formats::dotnet {

// PROJECT/[HOLDER/][Stable/ or Experimental/][TARGET/]PublicAPI[.Shipped or .Unshipped[.TARGET]].txt
struct ApiPath {
  std::string_view project;
  std::string_view target;
  typed::Status status = typed::Status::kShipped;
};

bool is_api_file_name(std::string_view file_name);
ApiPath place_of(std::string_view path);

// A target has its own folders' lines and those of the folders above, less the lines that any of them
// cancels.
typed::Module assemble_project(const typed::TypedFormat::Files& files, const std::string& name);

// Whether a build for the second framework is what follows one for the first, as net462 follows net461.
bool same_family(std::string_view a, std::string_view b);

}  // namespace gitapi::formats::dotnet
