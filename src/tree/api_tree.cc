#include "gitapi/tree/api_tree.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "tree/path_index.h"

namespace gitapi::tree {

ApiTree::ApiTree(FileStore& store, const Filing& filing, const Scanned& side, const Scope& scope)
    : store_(store), filing_(filing), top_(side.tree), groups_(groups_of(side.layout, filing, scope)) {}

const GroupContents& ApiTree::contents_at(const std::string& path) const {
  static const GroupContents nothing;
  const auto known = groups_.find(path);
  return known != groups_.end() ? known->second : nothing;
}

FileGroup& ApiTree::at(const std::string& path) {
  FileGroup*& group = by_path_[path];
  if (group == nullptr) group = &opened_.emplace_back(store_, filing_, top_, path, contents_at(path));
  return *group;
}

FileGroup& ApiTree::join(const std::vector<FileGroup*>& parts, const std::vector<FileGroup*>& fallbacks) {
  return parts.size() == 1 && fallbacks.empty() ? *parts[0] : opened_.emplace_back(parts, fallbacks);
}

std::vector<std::string> ApiTree::paths() const { return paths_below(""); }

std::vector<std::string> ApiTree::paths_below(const std::string& folder) const {
  std::vector<std::string> paths;
  if (!folder.empty() && groups_.contains(folder)) paths.push_back(folder);
  const std::string start = folder.empty() ? folder : folder + "/";
  for (auto each = groups_.lower_bound(start); each != groups_.end() && each->first.starts_with(start);
       ++each)
    paths.push_back(each->first);
  return paths;
}

std::string ApiTree::surface_name(const std::string& path) {
  if (path.empty()) return ".";
  if (backwards_.empty()) {
    for (const auto& [other, contents] : groups_) backwards_.emplace(backwards(other) + "/", other);
  }
  // In that order, the surface that ends most like this one is next to it.
  std::size_t shared = 0;
  const auto meet_neighbour = [&](auto each, auto end) {
    for (; each != end && last_part(each->second, '/') == last_part(path, '/'); ++each) {
      if (each->second == path || !at(each->second).exists()) continue;
      shared = std::max(shared, shared_end(path, each->second));
      break;
    }
  };
  const auto here = backwards_.lower_bound(backwards(path) + "/");
  meet_neighbour(here, backwards_.end());
  meet_neighbour(std::make_reverse_iterator(here), backwards_.rend());
  std::string_view left_out = path;
  for (std::size_t i = 0; i <= shared; ++i) left_out = parent_of(left_out, '/');
  return path.substr(left_out.empty() ? 0 : left_out.size() + 1);
}

FileGroup* ApiTree::first_below(const FileType& type, const std::string& folder, std::string_view name) {
  const auto [known, is_new] = first_below_.try_emplace({&type, folder, std::string(name)});
  if (!is_new) return known->second;
  std::vector<std::string> paths = paths_below(folder);
  std::erase_if(paths,
                [&](const std::string& path) { return !name.empty() && last_part(path, '/') != name; });
  // A folder that is named like an API's is tried first, to spare reading the rest.
  std::stable_partition(paths.begin(), paths.end(), [&](const std::string& path) {
    return filing_.named_like_api_file(fmt::format("{}/any{}", path, filing_.habits.endings.front()));
  });
  const auto found =
      std::ranges::find(paths, &type, [&](const std::string& path) { return at(path).type(); });
  return known->second = found != paths.end() ? &at(*found) : nullptr;
}

FileGroup* ApiTree::nearest(const FileType& type, const std::string& near, std::string_view name) {
  for (std::string folder = near;; folder.resize(parent_of(folder, '/').size())) {
    FileGroup* found = first_below(type, folder, name);
    if (found != nullptr || folder.empty()) return found;
  }
}

bool ApiTree::has_api() {
  return std::ranges::any_of(groups_, [&](const auto& folder) { return at(folder.first).exists(); });
}

}  // namespace gitapi::tree
