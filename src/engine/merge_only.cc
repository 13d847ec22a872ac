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
                   std::set<std::string>& paths) {
  tree::ApiTree result(store, filing, merge.own);
  std::deque<tree::ApiTree> parents;
  for (const tree::Scanned& parent : merge.parents) parents.emplace_back(store, filing, parent);
  for (const std::string& path : result.differing_from(parents[0])) {
    const auto has_it = [&](const tree::ApiTree& parent) {
      return parent.contents_at(path) == result.contents_at(path);
    };
    if (std::ranges::any_of(parents, has_it)) continue;
    tree::SurfaceFiles& set = result.at(path);
    std::map<std::string_view, std::size_t> differing;
    for (tree::ApiTree& parent : parents) {
      for (const git::TreeDifference& file : set.changes_since(parent.at(path)))
        ++differing[tree::name_of(file)];
    }
    for (const auto& [name, count] : differing) {
      if (count >= parents.size()) paths.insert(set.path_of(name));
    }
  }
}

void add_new_source(const CommitLayouts& merge, Sources& sources, NewInMerge& news) {
  if (!sources.reads(merge.parents[0], merge.own)) return;
  const std::shared_ptr<const SourceSide> result = sources.side(merge.own.tree);
  std::vector<std::shared_ptr<const SourceSide>> parents;
  for (const tree::Scanned& parent : merge.parents) {
    if (!parents.emplace_back(sources.side(parent.tree))->differs_from(*result)) return;
  }
  news.has_source = true;
  for (const SourceDifference& file :
       differences_between(parents[0]->tree.top.get(), result->tree.top.get())) {
    const auto has_it = [&](const std::shared_ptr<const SourceSide>& parent) {
      const SourceFile* own = parent->tree.top->file(file.name);
      return own != nullptr && file.after != nullptr ? own->id == file.after->id : own == file.after;
    };
    if (std::ranges::none_of(parents, has_it))
      news.files.insert((file.after != nullptr ? result : parents[0])->tree.path_of(file.name));
  }
}

}  // namespace

NewInMerge new_in_merge(const CommitLayouts& commit, Context& context) {
  NewInMerge news;
  if (commit.parents.size() < 2) return news;
  for (const Filing* filing : context.store.filings())
    add_new_files(commit, context.store, *filing, news.files);
  add_new_source(commit, context.sources, news);
  return news;
}

void mark_merge_only(std::vector<Change>& changes, const CommitLayouts& merge, std::size_t parent_index,
                     const NewInMerge& news, Context& context) {
  if (news.empty() || changes.empty()) return;
  std::vector<std::string> symbols;
  for (Change& change : changes) {
    change.place.merge_only = true;
    symbols.push_back(change.place.symbol);
  }
  for (std::size_t i = 0; i < merge.parents.size(); ++i) {
    if (i == parent_index) continue;
    Comparison other(context, merge.parents[i], merge.own);
    other.restrict_to(news.files, news.has_source);
    other.narrow_source_to(symbols);
    other.judge({});
    const ParentDifferences differences(other.changes());
    for (Change& change : changes)
      change.place.merge_only = change.place.merge_only && differences.cover(change);
  }
}

}  // namespace gitapi::engine
