#include "gitapi/tree/groups.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::tree {
namespace {

constexpr std::size_t kMostFolders = 200'000;

bool covers(std::span<const std::string> patterns, const std::string& folder) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return pattern.empty() || pattern == "." || glob_matches(pattern, folder) ||
           glob_matches(pattern + "/*", folder);
  });
}

std::string path_in(const std::string& folder, const std::string& name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  if (!folder.empty()) path.append(folder).push_back('/');
  path.append(name);
  return path;
}

// Calls `visit` with each node and its path, and goes below it where that gives true.
template <typename Visit>
void visit_folders(const LayoutNode& node, const std::string& path, std::size_t& count, const Visit& visit) {
  // A few trees that repeat each other can spell billions of paths.
  count += static_cast<std::size_t>(node.may_be_surface || !node.files.empty());
  if (count > kMostFolders)
    throw Error(
        fmt::format("more than {} folders may hold API files, which is past the limit", kMostFolders));
  if (!visit(node, path)) return;
  for (const auto& [name, child] : node.children) visit_folders(*child, path_in(path, name), count, visit);
}

template <typename Visit>
void visit_folders(const Layout& layout, const Visit& visit) {
  std::size_t count = 0;
  if (layout != nullptr) visit_folders(*layout, "", count, visit);
}

}  // namespace

bool Scope::allows(const std::string& folder) const {
  return (pinned.empty() || covers(pinned, folder)) && !covers(excluded, folder);
}

Groups groups_of(const Layout& layout, const Filing& filing, const Scope& scope) {
  Groups groups;
  visit_folders(layout, [&](const LayoutNode& node, const std::string& folder) {
    if (filing.by_folder() != nullptr) {
      if (node.may_be_surface && scope.allows(folder)) groups[folder].folder = node.tree;
      return true;
    }
    for (const LayoutFile& file : node.files) {
      std::string path = path_in(folder, file.name);
      if (!filing.may_hold(path) || !scope.allows(folder)) continue;
      if (const std::optional<std::string> surface = filing.surface_of(path))
        groups[*surface].files.push_back({std::move(path), file.id, file.type});
    }
    return node.leads_to_files;
  });
  for (auto& [path, contents] : groups) std::ranges::sort(contents.files, {}, &LayoutFile::name);
  return groups;
}

void require_match(const std::string& pin, const std::vector<Layout>& layouts) {
  std::set<std::string> paths;
  bool matches = false;
  for (const Layout& layout : layouts) {
    visit_folders(layout, [&](const LayoutNode& node, const std::string& folder) {
      matches = matches || ((node.may_be_surface || !node.files.empty()) && covers({&pin, 1}, folder));
      if (!folder.empty()) paths.insert(folder);
      return !matches;
    });
  }
  if (matches) return;
  std::vector<std::string> near = nearest(pin, {paths.begin(), paths.end()});
  // A surface's name is easily taken for its path.
  std::ranges::copy_if(paths, std::back_inserter(near),
                       [&](const std::string& path) { return path.ends_with("/" + pin); });
  throw Error(fmt::format("the policy's [folders] pins '{}', where there is no API file; {}", pin,
                          near.empty() ? "write its path from the top of the repository"
                                       : fmt::format("did you mean '{}'?", near.back())));
}

}  // namespace gitapi::tree
