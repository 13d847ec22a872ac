#include "engine/merge_only.h"

#include <algorithm>
#include <map>

#include "engine/comparison.h"
#include "gitapi/model/text.h"

namespace gitapi::engine {
namespace {

// Whether a change adds, removes or renames its whole symbol.
bool is_presence(const Change& change) {
  const Edit& edit = change.edit;
  const std::string_view event = last_part(edit.kind());
  return edit.param.empty() && !edit.before && !edit.after &&
         (event == "added" || event == "removed" || event == "renamed");
}

// Which part of its symbol a change is about: one parameter, one base, the docs.
std::string aspect_of(const Change& change) {
  const Edit& edit = change.edit;
  const std::string_view subject = parent_of(edit.kind());
  if (!edit.param.empty()) return std::string(subject) + " " + edit.param;
  if (subject == "base" || subject == "endpoint")
    return std::string(subject) + " " + (edit.after ? *edit.after : *edit.before);
  return std::string(edit.kind());
}

// What differs between a merge and one of its other parents.
class Differences {
 public:
  explicit Differences(const std::vector<Change>& changes) {
    for (const Change& change : changes) {
      for (const std::string* name : {&change.place.symbol, &change.place.from}) {
        if (name->empty()) continue;
        Entry& entry = entries_[{change.place.surface, *name}];
        entry.whole = entry.whole || is_presence(change);
        entry.beyond_docs = entry.beyond_docs || change.edit.severity != Severity::kDocs;
        entry.aspects.insert(aspect_of(change));
        if (change.edit.kind().ends_with(".renamed") && change.edit.before) {
          entry.aspects.insert(std::string(parent_of(change.edit.kind())) + " " + *change.edit.before);
        }
      }
    }
  }

  bool cover(const Change& change) const {
    const Occurrence& place = change.place;
    for (std::string_view name = place.symbol; !name.empty(); name = parent_of(name)) {
      const auto found = entries_.find({place.surface, std::string(name)});
      if (found == entries_.end()) continue;
      if (found->second.whole) return true;
      if (name != place.symbol) continue;
      if (is_presence(change) ? found->second.beyond_docs : found->second.aspects.contains(aspect_of(change)))
        return true;
    }
    // A new class is also unseen where the other parent had it with other members.
    if (!is_presence(change) || !change.edit.kind().starts_with("class.")) return false;
    const auto below = entries_.lower_bound({place.surface, place.symbol + "."});
    return below != entries_.end() && below->first.first == place.surface &&
           is_within(below->first.second, place.symbol);
  }

 private:
  struct Entry {
    bool whole = false;
    bool beyond_docs = false;
    std::set<std::string> aspects;
  };
  std::map<std::pair<std::string, std::string>, Entry> entries_;
};

}  // namespace

std::set<std::string> files_new_in_merge(const CommitLayouts& merge, FileStore& store,
                                         const Settings& settings) {
  ApiTree result(store, merge.layout, settings.policy);
  std::deque<ApiTree> parents;
  std::set<std::string> folders;
  for (const Layout& parent : merge.parents) parents.emplace_back(store, parent, settings.policy);
  for (const ApiTree* tree : {&result, &parents[0]}) {
    for (const auto& [path, id] : tree->folders()) folders.insert(path);
  }

  std::set<std::string> paths;
  for (const std::string& path : folders) {
    Folder& folder = result.at(path);
    if (std::ranges::any_of(parents, [&](ApiTree& parent) { return parent.at(path).id() == folder.id(); }))
      continue;
    std::map<std::string_view, std::size_t> differing;
    for (ApiTree& parent : parents) {
      for (const git::TreeDifference& file : changed_files(parent.at(path), folder))
        ++differing[name_of(file)];
    }
    for (const auto& [name, count] : differing) {
      if (count >= parents.size()) paths.insert(folder.path_of(name));
    }
  }
  return paths;
}

void mark_merge_only(std::vector<Change>& changes, const CommitLayouts& merge, std::size_t parent_index,
                     const std::set<std::string>& files, FileStore& store, const Settings& settings) {
  if (files.empty() || changes.empty()) return;
  for (Change& change : changes) change.place.merge_only = true;
  for (std::size_t i = 0; i < merge.parents.size(); ++i) {
    if (i == parent_index) continue;
    Comparison other(store, settings, merge.parents[i], merge.layout);
    other.restrict_to(files);
    other.judge({});
    const Differences differences(other.changes());
    for (Change& change : changes)
      change.place.merge_only = change.place.merge_only && differences.cover(change);
  }
}

}  // namespace gitapi::engine
