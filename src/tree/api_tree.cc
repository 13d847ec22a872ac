#include "gitapi/tree/api_tree.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"
#include "tree/path_index.h"

namespace gitapi::tree {

ApiTree::ApiTree(FileStore& store, const Filing& filing, const Scanned& side)
    : store_(store), filing_(filing), side_(side), index_(store.index_of(side.layout, filing)) {}

std::vector<std::string> ApiTree::differing_from(const ApiTree& other) const {
  std::vector<std::string> paths;
  for (const std::string& path : sets_that_differ(other.side_.layout, side_.layout, filing_)) {
    if (contents_at(path) != other.contents_at(path)) paths.push_back(path);
  }
  return paths;
}

SurfaceFiles& ApiTree::at(const std::string& path) {
  SurfaceFiles*& set = by_path_[path];
  if (set == nullptr) set = &opened_.emplace_back(store_, filing_, side_.tree, path, contents_at(path));
  return *set;
}

SurfaceFiles& ApiTree::join(const std::vector<SurfaceFiles*>& parts,
                            const std::vector<SurfaceFiles*>& fallbacks) {
  return parts.size() == 1 && fallbacks.empty() ? *parts[0] : opened_.emplace_back(parts, fallbacks);
}

std::vector<std::string> ApiTree::paths() const { return paths_below(""); }

std::vector<std::string> ApiTree::paths_below(const std::string& folder) const {
  std::vector<std::string> paths;
  if (!folder.empty() && index_->files.contains(folder)) paths.push_back(folder);
  const std::string start = folder.empty() ? folder : folder + "/";
  for (auto each = index_->files.lower_bound(start);
       each != index_->files.end() && each->first.starts_with(start); ++each)
    paths.push_back(each->first);
  return paths;
}

std::string ApiTree::surface_name(const std::string& path) {
  if (path.empty()) return ".";
  const auto& by_ending = index_->by_ending;
  // In that order, the surface that ends most like this one is next to it.
  std::size_t shared = 0;
  const auto meet_neighbour = [&](auto each, auto end) {
    for (; each != end && last_part(each->second, '/') == last_part(path, '/'); ++each) {
      if (each->second == path || !at(each->second).exists()) continue;
      shared = std::max(shared, shared_end(path, each->second));
      break;
    }
  };
  const auto here = by_ending.lower_bound(backwards(path) + "/");
  meet_neighbour(here, by_ending.end());
  meet_neighbour(std::make_reverse_iterator(here), by_ending.rend());
  std::string_view left_out = path;
  for (std::size_t i = 0; i <= shared; ++i) left_out = parent_of(left_out, '/');
  return path.substr(left_out.empty() ? 0 : left_out.size() + 1);
}

SurfaceFiles* ApiTree::first_below(const FileType& type, const std::string& folder, std::string_view name) {
  const auto [known, is_new] = first_below_.try_emplace({&type, folder, std::string(name)});
  if (!is_new) return known->second;
  std::vector<std::string> paths = paths_below(folder);
  std::erase_if(paths,
                [&](const std::string& path) { return !name.empty() && last_part(path, '/') != name; });
  put_likely_first(paths);
  const auto found =
      std::ranges::find(paths, &type, [&](const std::string& path) { return at(path).type(); });
  return known->second = found != paths.end() ? &at(*found) : nullptr;
}

SurfaceFiles* ApiTree::nearest(const FileType& type, const std::string& near, std::string_view name) {
  for (std::string folder = near;; folder.resize(parent_of(folder, '/').size())) {
    SurfaceFiles* found = first_below(type, folder, name);
    if (found != nullptr || folder.empty()) return found;
  }
}

void ApiTree::put_likely_first(std::vector<std::string>& paths) const {
  std::stable_partition(paths.begin(), paths.end(), [&](const std::string& path) {
    return filing_.named_like_api_file(fmt::format("{}/any{}", path, filing_.habits.endings.front()));
  });
}

bool ApiTree::any_set(const std::function<bool(SurfaceFiles&)>& test) {
  if (filing_.by_folder() == nullptr)
    return std::ranges::any_of(index_->files, [&](const auto& set) { return test(at(set.first)); });
  std::vector<std::string> all = paths();
  put_likely_first(all);
  return std::ranges::any_of(all, [&](const std::string& path) { return test(at(path)); });
}

bool ApiTree::has_api() { return any_set(&SurfaceFiles::exists); }

}  // namespace gitapi::tree
