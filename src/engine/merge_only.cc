#include "engine/merge_only.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/comparison.h"
#include "gitapi/model/text.h"

namespace gitapi::engine {
namespace {

// Whether a change adds, removes or renames its whole symbol.
bool is_presence(const Change& change) {
  const Edit& edit = change.edit;
  const Event event = edit.rule->event;
  return edit.param.empty() && !edit.before && !edit.after &&
         (event == Event::kAdded || event == Event::kRemoved || event == Event::kRenamed);
}

std::string part_named(const Edit& edit, const std::string& name) {
  return fmt::format("{} {}", name_of(edit.rule->subject), name);
}

// Which part of its symbol a change is about: one parameter, one base, the docs.
std::string aspect_of(const Change& change) {
  const Edit& edit = change.edit;
  if (!edit.param.empty()) return part_named(edit, edit.param);
  if (edit.rule->is_about_one_of_many())
    return part_named(edit, edit.after.value_or(edit.before.value_or("")));
  return std::string(edit.kind());
}

// What differs between a merge and one of its other parents.
class ParentDifferences {
 public:
  explicit ParentDifferences(const std::vector<Change>& changes) {
    for (const Change& change : changes) {
      for (const std::string* name : {&change.place.symbol, &change.place.from}) {
        if (name->empty()) continue;
        Entry& entry = entries_[{change.place.surface, *name}];
        entry.whole = entry.whole || is_presence(change);
        entry.beyond_docs = entry.beyond_docs || change.edit.severity != Severity::kDocs;
        entry.aspects.insert(aspect_of(change));
        if (change.edit.rule->event == Event::kRenamed && change.edit.before)
          entry.aspects.insert(part_named(change.edit, *change.edit.before));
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
    if (!is_presence(change) || change.edit.rule->subject != Subject::kClass) return false;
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

void add_new_files(const CommitLayouts& merge, tree::FileStore& store, const Filing& filing,
                   const tree::Scope& scope, std::set<std::string>& paths) {
  tree::ApiTree result(store, filing, merge.own, scope);
  std::deque<tree::ApiTree> parents;
  for (const tree::Scanned& parent : merge.parents) parents.emplace_back(store, filing, parent, scope);
  std::set<std::string> groups;
  for (const tree::ApiTree* side : {&result, &parents[0]}) {
    for (const auto& [path, contents] : side->groups()) groups.insert(path);
  }
  for (const std::string& path : groups) {
    const auto has_it = [&](const tree::ApiTree& parent) {
      return parent.contents_at(path) == result.contents_at(path);
    };
    if (std::ranges::any_of(parents, has_it)) continue;
    tree::FileGroup& group = result.at(path);
    std::map<std::string_view, std::size_t> differing;
    for (tree::ApiTree& parent : parents) {
      for (const git::TreeDifference& file : group.changes_since(parent.at(path)))
        ++differing[tree::name_of(file)];
    }
    for (const auto& [name, count] : differing) {
      if (count >= parents.size()) paths.insert(group.path_of(name));
    }
  }
}

}  // namespace

std::set<std::string> files_new_in_merge(const CommitLayouts& merge, tree::FileStore& store,
                                         const Settings& settings) {
  std::set<std::string> paths;
  for (const Filing* filing : store.filings())
    add_new_files(merge, store, *filing, scope_of(settings), paths);
  return paths;
}

void mark_merge_only(std::vector<Change>& changes, const CommitLayouts& merge, std::size_t parent_index,
                     const std::set<std::string>& files, tree::FileStore& store, const Settings& settings) {
  if (files.empty() || changes.empty()) return;
  for (Change& change : changes) change.place.merge_only = true;
  for (std::size_t i = 0; i < merge.parents.size(); ++i) {
    if (i == parent_index) continue;
    Comparison other(store, settings, merge.parents[i], merge.own);
    other.restrict_to(files);
    other.judge({});
    const ParentDifferences differences(other.changes());
    for (Change& change : changes)
      change.place.merge_only = change.place.merge_only && differences.cover(change);
  }
}

}  // namespace gitapi::engine
