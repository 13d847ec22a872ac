#include "gitapi/tree/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::tree {
namespace {

using Type = git::TreeEntry::Type;

// Several times the folders of a large repository.
constexpr std::size_t kRememberedTrees = 60'000;

template <typename SameNode>
bool same_layout(const Layout& a, const Layout& b, const SameNode& same_node) {
  if (a == b) return true;
  if (a == nullptr || b == nullptr || a->may_be_surface != b->may_be_surface || !same_node(*a, *b))
    return false;
  return std::ranges::equal(a->children, b->children, [&](const auto& left, const auto& right) {
    return left.first == right.first && same_layout(left.second, right.second, same_node);
  });
}

Layout finish(LayoutNode node) {
  if (!node.may_be_surface && node.files.empty() && node.children.empty()) return nullptr;
  node.leads_to_files = !node.files.empty() || std::ranges::any_of(node.children, [](const auto& child) {
    return child.second->leads_to_files;
  });
  return std::make_shared<const LayoutNode>(std::move(node));
}

}  // namespace

bool same_files(const Layout& a, const Layout& b) {
  return same_layout(a, b, [](const LayoutNode& left, const LayoutNode& right) {
    return left.tree == right.tree && left.files == right.files;
  });
}

bool same_folders(const Layout& a, const Layout& b) {
  return same_layout(a, b, [](const LayoutNode&, const LayoutNode&) { return true; });
}

bool same_paths(const Layout& a, const Layout& b) {
  return same_layout(a, b, [](const LayoutNode& left, const LayoutNode& right) {
    return std::ranges::equal(left.files, right.files, {}, &LayoutFile::name, &LayoutFile::name);
  });
}

std::string path_in(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  if (!folder.empty()) path.append(folder).push_back('/');
  path.append(name);
  return path;
}

LayoutMemory::LayoutMemory() : layouts(kRememberedTrees) {}

LayoutScanner::LayoutScanner(const git::Repository& repository, std::span<const Filing* const> filings,
                             std::shared_ptr<LayoutMemory> memory)
    : repository_(repository), memory_(std::move(memory)), watched_(std::make_unique<Way>()) {
  for (const Filing* filing : filings) {
    for (const std::string_view ending : filing->habits.endings) {
      endings_.emplace_back(ending, filing);
      last_letters_.set(static_cast<unsigned char>(ending.back()));
    }
    claimed_folders_.insert(claimed_folders_.end(), filing->habits.folders.begin(),
                            filing->habits.folders.end());
  }
}

Layout LayoutScanner::scan_with_help(const ObjectId& tree) {
  if (std::optional<Layout> known = remembered(tree)) return std::move(*known);
  const std::jthread helper([&](const std::stop_token& stop) {
    try {
      scan_backwards(tree, 0, stop);
    } catch (const std::exception&) {
      // The scan below meets the same failure.
    }
  });
  return scan(tree);
}

// Fills the memo, small subtree by small subtree, so that it can stop soon when told to.
void LayoutScanner::scan_backwards(const ObjectId& tree, int depth, const std::stop_token& stop) {
  constexpr int kSmallBelow = 3;
  std::vector<ObjectId> folders;
  if (depth < kSmallBelow) {
    const git::Object object = repository_.tree(tree);
    git::TreeCursor cursor(object.bytes);
    while (const std::optional<git::TreeEntry> entry = cursor.next()) {
      if (entry->type == Type::kFolder) folders.push_back(entry->id);
    }
  }
  for (; !folders.empty() && !stop.stop_requested(); folders.pop_back())
    scan_backwards(folders.back(), depth + 1, stop);
  if (!stop.stop_requested()) scan(tree, depth, nullptr);
}

LayoutScanner::Folder* LayoutScanner::Folder::child_of(Folder* folder, std::string_view name) {
  if (folder == nullptr) return nullptr;
  const auto known = folder->below.find(name);
  return known != folder->below.end() ? &known->second : &folder->below[std::string(name)];
}

std::optional<Layout> LayoutScanner::remembered(const ObjectId& tree) {
  const std::lock_guard lock(memory_->mutex);
  const Layout* known = memory_->layouts.find(tree);
  return known != nullptr ? std::optional(*known) : std::nullopt;
}

Layout LayoutScanner::scan(const ObjectId& tree, int depth, Folder* folder) {
  if (std::optional<Layout> known = remembered(tree)) return std::move(*known);
  ++trees_read_;
  Layout layout = read(tree, depth, false, folder);
  const std::lock_guard lock(memory_->mutex);
  memory_->layouts.insert(tree, layout, 1);
  return layout;
}

// The memo knows a tree without its name, so it cannot hold a folder whose name matters.
Layout LayoutScanner::scan_child(const git::TreeEntry& entry, int depth, Folder* parent) {
  return std::ranges::count(claimed_folders_, entry.name) > 0
             ? read(entry.id, depth + 1, true, nullptr)
             : scan(entry.id, depth + 1, Folder::child_of(parent, entry.name));
}

Layout LayoutScanner::read(const ObjectId& tree, int depth, bool takes_any_file, Folder* folder) {
  if (depth > kMaxFolderDepth)
    throw Error(fmt::format("folders nest deeper than the limit of {}", kMaxFolderDepth));
  const git::Object object = repository_.tree(tree);
  if (folder != nullptr) {
    if (std::optional<Layout> layout = read_changes(tree, object, depth, *folder))
      return folder->layout = *layout;
  }
  LayoutNode node;
  git::KeptTree kept = git::KeptTree::read(object, [&](const git::TreeEntry& entry) {
    if (is_file(entry)) add_file(entry, takes_any_file, node);
    if (entry.type != Type::kFolder) return;
    if (Layout child = scan_child(entry, depth, folder))
      node.children.emplace_back(entry.name, std::move(child));
  });
  if (node.may_be_surface) node.tree = tree;
  Layout layout = finish(std::move(node));
  if (folder != nullptr) {
    folder->tree = std::move(kept);
    folder->layout = layout;
  }
  return layout;
}

// Mends the folder's last layout, where its tree still has the same names. Nothing where that does not do.
std::optional<Layout> LayoutScanner::read_changes(const ObjectId& tree, const git::Object& object, int depth,
                                                  Folder& folder) {
  // A failure below must not leave the new tree beside the old layout.
  git::KeptTree kept = std::exchange(folder.tree, git::KeptTree());
  const Layout last = std::exchange(folder.layout, nullptr);
  const std::optional<std::vector<git::TreeEntry>> changed = kept.advance_to(object);
  if (!changed) return std::nullopt;
  static const LayoutNode kNothing;
  const LayoutNode& old = last != nullptr ? *last : kNothing;
  std::optional<LayoutNode> node;
  const auto edited = [&]() -> LayoutNode& { return node ? *node : node.emplace(old); };
  if (old.may_be_surface) edited().tree = tree;
  for (const git::TreeEntry& entry : *changed) {
    if (entry.type != Type::kFolder) {
      if (!old.files.empty()) return std::nullopt;
      continue;
    }
    const Layout child = scan_child(entry, depth, &folder);
    const auto had =
        std::ranges::find_if(old.children, [&](const auto& each) { return each.first == entry.name; });
    if ((had == old.children.end()) != (child == nullptr)) return std::nullopt;
    if (child != nullptr && child != had->second)
      edited().children[had - old.children.begin()].second = child;
  }
  folder.tree = std::move(kept);
  return node ? finish(std::move(*node)) : last;
}

void LayoutScanner::add_file(const git::TreeEntry& entry, bool takes_any_file, LayoutNode& node) const {
  bool listed = takes_any_file;
  if (!entry.name.empty() && last_letters_[static_cast<unsigned char>(entry.name.back())]) {
    for (const auto& [ending, filing] : endings_) {
      if (entry.name.ends_with(ending) &&
          (filing->habits.takes_name == nullptr || filing->habits.takes_name(entry.name)))
        (filing->by_folder() != nullptr ? node.may_be_surface : listed) = true;
    }
  }
  if (listed) node.files.push_back({std::string(entry.name), entry.id, entry.type});
}

void LayoutScanner::watch(const std::set<std::string>& paths) {
  watched_ = std::make_unique<Way>();
  for (const std::string& path : paths) {
    Way* way = watched_.get();
    if (!path.empty()) {
      for (const std::string_view name : split(path, '/')) way = &way->onward[std::string(name)];
    }
    way->is_watched = true;
  }
}

Layout LayoutScanner::scan_along(const ObjectId& tree, Way& way) {
  if (const Layout* known = way.memo.find(tree)) return *known;
  // A watched folder is not read here: whoever compares it sees what it holds.
  LayoutNode node{way.is_watched ? tree : ObjectId{}, way.is_watched};
  if (!way.onward.empty()) {
    const git::Object object = repository_.tree(tree);
    git::TreeCursor cursor(object.bytes);
    for (std::size_t left = way.onward.size(); left > 0;) {
      const std::optional<git::TreeEntry> entry = cursor.next();
      if (!entry) break;
      const auto onward = entry->type == Type::kFolder ? way.onward.find(entry->name) : way.onward.end();
      if (onward == way.onward.end()) continue;
      --left;
      if (Layout child = scan_along(entry->id, onward->second))
        node.children.emplace_back(entry->name, std::move(child));
    }
  }
  Layout layout = finish(std::move(node));
  way.memo.insert(tree, layout, 1);
  return layout;
}

}  // namespace gitapi::tree
