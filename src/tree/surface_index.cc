#include "gitapi/tree/surface_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>

#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "tree/path_index.h"

namespace gitapi::tree {
namespace {

constexpr std::size_t kMostFolders = 200'000;
// The threads of a walk are at different commits.
constexpr std::size_t kRecentIndexes = 4;

bool covers(std::span<const std::string> patterns, const std::string& folder) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return pattern.empty() || pattern == "." || glob_matches(pattern, folder) ||
           glob_matches(pattern + "/*", folder);
  });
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

// Only a damaged tree is out of order, and a folder sorts as if its name ended in a slash.
template <typename Item, typename Name>
const Item& find_sorted(const std::vector<Item>& items, std::string_view name, Name name_of) {
  const auto guess = std::ranges::lower_bound(items, name, {}, name_of);
  return guess != items.end() && std::invoke(name_of, *guess) == name
             ? *guess
             : *std::ranges::find(items, name, name_of);
}

const LayoutNode& node_at(const LayoutNode& top, std::string_view path) {
  if (path.empty()) return top;
  return *find_sorted(node_at(top, parent_of(path, '/')).children, last_part(path, '/'),
                      &std::pair<std::string, Layout>::first)
              .second;
}

// What is left of two lists without their equal ends.
template <typename Item>
std::array<std::span<const Item>, 2> unequal_parts(const std::vector<Item>& a, const std::vector<Item>& b) {
  const auto [from_a, from_b] = std::ranges::mismatch(a, b);
  const auto [to_a, to_b] = std::mismatch(a.rbegin(), std::make_reverse_iterator(from_a), b.rbegin(),
                                          std::make_reverse_iterator(from_b));
  return {std::span(from_a, to_a.base()), std::span(from_b, to_b.base())};
}

void add_differing(const LayoutNode* before, const LayoutNode* after, const std::string& folder,
                   const Filing& filing, std::set<std::string>& paths) {
  static const LayoutNode kNoNode;
  if (before == after) return;
  const LayoutNode& old = before != nullptr ? *before : kNoNode;
  const LayoutNode& now = after != nullptr ? *after : kNoNode;
  if (filing.by_folder() != nullptr) {
    if (old.tree != now.tree) paths.insert(folder);
  } else if (!old.leads_to_files && !now.leads_to_files) {
    return;
  } else {
    for (const std::span<const LayoutFile> files : unequal_parts(old.files, now.files)) {
      for (const LayoutFile& file : files) {
        const std::string path = path_in(folder, file.name);
        if (auto surface = filing.may_hold(path) ? filing.surface_of(path) : std::nullopt)
          paths.insert(std::move(*surface));
      }
    }
  }
  std::map<std::string_view, std::array<const LayoutNode*, 2>> below;
  const auto children = unequal_parts(old.children, now.children);
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& [name, child] : children.at(side)) below[name].at(side) = child.get();
  }
  for (const auto& [name, nodes] : below)
    add_differing(nodes[0], nodes[1], path_in(folder, name), filing, paths);
}

}  // namespace

bool Scope::allows(const std::string& folder) const {
  return (pinned.empty() || covers(pinned, folder)) && !covers(excluded, folder);
}

SurfaceIndex::SurfaceIndex(const Layout& layout, const Filing& filing, const Scope& scope) {
  visit_folders(layout, [&](const LayoutNode& node, const std::string& folder) {
    if (filing.by_folder() != nullptr) {
      if (node.may_be_surface && scope.allows(folder)) files[folder];
      return true;
    }
    for (const LayoutFile& file : node.files) {
      std::string path = path_in(folder, file.name);
      if (!filing.may_hold(path) || !scope.allows(folder)) continue;
      if (const std::optional<std::string> surface = filing.surface_of(path))
        files[*surface].push_back(std::move(path));
    }
    return node.leads_to_files;
  });
  for (auto& [path, paths] : files) {
    std::ranges::sort(paths);
    by_ending.emplace(backwards(path) + "/", path);
  }
}

SurfaceContents SurfaceIndex::contents_in(const Layout& layout, const std::string& path) const {
  const auto set = files.find(path);
  if (set == files.end()) return {};
  if (set->second.empty()) return {.folder = node_at(*layout, path).tree};
  SurfaceContents contents;
  for (const std::string& file_path : set->second) {
    const std::vector<LayoutFile>& listed = node_at(*layout, parent_of(file_path, '/')).files;
    const LayoutFile& file = find_sorted(listed, last_part(file_path, '/'), &LayoutFile::name);
    contents.files.push_back({file_path, file.id, file.type});
  }
  return contents;
}

std::shared_ptr<const SurfaceIndex> SurfaceIndexes::of(const Layout& layout, const Filing& filing) {
  if (!plain_) {
    const std::lock_guard lock(mutex_);
    for (auto& [last, index] : recent_[&filing]) {
      if (!same_paths(last, layout)) continue;
      last = layout;
      return index;
    }
  }
  auto index = std::make_shared<const SurfaceIndex>(layout, filing, scope_);
  const std::lock_guard lock(mutex_);
  auto& recent = recent_[&filing];
  recent.emplace_front(layout, index);
  if (recent.size() > kRecentIndexes) recent.pop_back();
  return index;
}

std::set<std::string> sets_that_differ(const Layout& before, const Layout& after, const Filing& filing) {
  std::set<std::string> paths;
  add_differing(before.get(), after.get(), "", filing, paths);
  return paths;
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
