#include "gitapi/model/source_tree.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi {
namespace {

template <typename Item>
const Item* item_named(const std::vector<Item>& items, std::string_view name) {
  const auto found = std::ranges::lower_bound(items, name, {}, &Item::name);
  return found != items.end() && found->name == name ? &*found : nullptr;
}

// Calls `visit` with the two items of each name, either of which may be null.
template <typename Item, typename Visit>
void visit_by_name(const std::vector<Item>& before, const std::vector<Item>& after, const Visit& visit) {
  auto old = before.begin();
  auto now = after.begin();
  while (old != before.end() || now != after.end()) {
    const int order = old == before.end() ? 1 : now == after.end() ? -1 : old->name.compare(now->name);
    const Item* had = order <= 0 ? &*old++ : nullptr;
    const Item* has = order >= 0 ? &*now++ : nullptr;
    visit((has != nullptr ? has : had)->name, had, has);
  }
}

void add_differences(const SourceFolder* before, const SourceFolder* after, const std::string& start,
                     std::vector<SourceDifference>& found) {
  static const SourceFolder kEmpty;
  if (before != nullptr && after != nullptr && before->id == after->id) return;
  const SourceFolder& old = before != nullptr ? *before : kEmpty;
  const SourceFolder& now = after != nullptr ? *after : kEmpty;
  visit_by_name(old.files, now.files, [&](const std::string& name, const auto* had, const auto* has) {
    if (had == nullptr || has == nullptr || had->id != has->id || had->type != has->type)
      found.push_back({start + name, had, has});
  });
  visit_by_name(old.folders, now.folders, [&](const std::string& name, const auto* had, const auto* has) {
    if (had != nullptr && has != nullptr && had->folder == has->folder) return;
    add_differences(had != nullptr ? had->folder.get() : nullptr,
                    has != nullptr ? has->folder.get() : nullptr, start + name + "/", found);
  });
}

}  // namespace

const SourceFile* SourceFolder::file(std::string_view name) const {
  const SourceFolder* home = folder(parent_of(name, '/'));
  return home != nullptr ? item_named(home->files, last_part(name, '/')) : nullptr;
}

const SourceFolder* SourceFolder::folder(std::string_view name) const {
  if (name.empty()) return this;
  const SourceFolder* home = folder(parent_of(name, '/'));
  const Child* child = home != nullptr ? item_named(home->folders, last_part(name, '/')) : nullptr;
  return child != nullptr ? child->folder.get() : nullptr;
}

std::string SourceTree::path_of(std::string_view name) const {
  std::string path;
  const SourceFolder* home = top.get();
  for (const std::string_view part : split(name, '/')) {
    const SourceFolder::Child* child = home != nullptr ? item_named(home->folders, part) : nullptr;
    const SourceFile* file = home != nullptr ? item_named(home->files, part) : nullptr;
    const std::string_view own = child != nullptr  ? child->path
                                 : file != nullptr ? file->path
                                                   : std::string_view();
    // A root that is the top of the tree has the path ".".
    path = !own.empty()                  ? std::string(own)
           : path.empty() || path == "." ? std::string(part)
                                         : (path += '/') += part;
    home = child != nullptr ? child->folder.get() : nullptr;
  }
  return path;
}

SharedFile SourceTree::load(std::string_view name) const {
  const SourceFile* file = top->file(name);
  if (file == nullptr) return nullptr;
  SharedFile content = reader->load(*file, name);
  if (content == nullptr) reader->fail_missing(path_of(name), file->id);
  return content;
}

std::vector<SourceDifference> differences_between(const SourceFolder* before, const SourceFolder* after) {
  std::vector<SourceDifference> found;
  add_differences(before, after, "", found);
  return found;
}

}  // namespace gitapi
