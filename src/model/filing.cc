#include "gitapi/model/filing.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi {

bool Filing::may_hold(std::string_view path) const {
  return (std::ranges::any_of(habits.endings,
                              [&](std::string_view ending) { return path.ends_with(ending); }) &&
          (habits.takes_name == nullptr || habits.takes_name(last_part(path, '/')))) ||
         (!habits.folders.empty() &&
          std::ranges::count(habits.folders, last_part(parent_of(path, '/'), '/')) > 0);
}

std::optional<std::string> FolderFiling::surface_of(std::string_view path) const {
  return std::string(parent_of(path, '/'));
}

}  // namespace gitapi
