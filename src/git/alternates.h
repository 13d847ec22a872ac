#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace gitapi::git {

// The folder `objects`, and all that it borrows from, as git finds them. `listed` is the value of
// GIT_ALTERNATE_OBJECT_DIRECTORIES, whose paths begin at `start`.
std::vector<std::filesystem::path> with_alternates(const std::filesystem::path& objects,
                                                   std::string_view listed,
                                                   const std::filesystem::path& start);

}  // namespace gitapi::git
