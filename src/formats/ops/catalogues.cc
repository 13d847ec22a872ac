#include "formats/ops/catalogues.h"

#include <algorithm>

#include "formats/ops/layers.h"
#include "formats/ops/pair/op_pair.h"
#include "formats/shared/text_proto_files.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {
namespace {

constexpr std::string_view kBaseFolder = "base_api";

bool is_named_base(OpFolder& folder) {
  return last_part(folder.path(), '/') == kBaseFolder && folder.exists();
}

OpFolder& present_folder(const OpSurface& surface) {
  return surface.after.folder->exists() ? *surface.after.folder : *surface.before.folder;
}

// A base documents its ops, and a language's folder only names and hides them. A sample tells which it is.
bool documents_ops(OpFolder& folder) {
  constexpr std::size_t kSample = 16;
  const std::vector<std::string_view> ops = folder.named_ops();
  int balance = 0;
  for (std::size_t i = 0; i < ops.size(); i += 1 + ops.size() / kSample) {
    const std::optional<OpState> op = base_state(folder, std::string(ops[i]));
    balance += op && !op->def->summary.empty() ? 1 : -1;
  }
  return balance > 0;
}

bool has_most_ops_of(OpFolder& base, OpFolder& language) {
  const std::vector<std::string_view> listed = base.named_ops();
  const std::set<std::string_view> known(listed.begin(), listed.end());
  const std::vector<std::string_view> ops = language.named_ops();
  return 2 * std::ranges::count_if(ops, [&](std::string_view op) { return known.contains(op); }) >
         std::ssize(ops);
}

// Another part of a base, such as its subfolder, has ops of its own. As a language's they would be skipped.
bool has_own_ops(const OpSurface& surface, const OpSurface& base) {
  for (const auto side : {&OpSurface::before, &OpSurface::after}) {
    OpFolder& folder = *(surface.*side).folder;
    OpFolder& below = *(base.*side).folder;
    if (is_for_python(folder.path()) || !below.exists()) continue;
    for (const LoadedApiDefs& file : (surface.*side).changed) {
      for (const ApiDef& op : file.content->ops) {
        if (!below.api_defs(op.name).empty()) continue;
        const auto is_below = [&](std::string_view name) { return !below.api_defs(name).empty(); };
        return documents_ops(folder) ? !has_most_ops_of(below, folder)
                                     : std::ranges::none_of(folder.named_ops(), is_below);
      }
    }
  }
  return false;
}

class OpCatalogueer {
 public:
  OpCatalogueer(OpSources& sources, TreeView& before, TreeView& after)
      : sources_(sources), before_(before), after_(after) {
    for (const OpSurface& surface : sources.api_defs) {
      if (surface.before.folder->exists()) by_old_path_.try_emplace(surface.before.folder->path(), &surface);
      if (surface.after.folder->exists()) by_new_path_.try_emplace(surface.after.folder->path(), &surface);
    }
  }

  std::deque<OpCatalogue> run() {
    for (std::size_t i = 0, changed = sources_.api_defs.size(); i < changed; ++i)
      add_folder(sources_.api_defs[i]);
    for (const Registry& registry : sources_.registries) add_list(registry);
    for (OpCatalogue& catalogue : catalogues_) add_witnesses(catalogue);
    return std::move(catalogues_);
  }

 private:
  OpCatalogue& catalogue_of(const OpSurface* base) {
    OpCatalogue*& catalogue = by_base_[base];
    if (catalogue == nullptr) catalogue = &catalogues_.emplace_back(OpCatalogue{base});
    return *catalogue;
  }

  // The surface that a folder of one side belongs to, under whatever name the other side has for it.
  const OpSurface* surface_at(const std::string& path, Side side) {
    const OpSurface*& surface = (side == Side::kAfter ? by_new_path_ : by_old_path_)[path];
    if (surface != nullptr) return surface;
    // A folder that moved without an edit is the same on both sides.
    FileSet& now = after_.at(path);
    FileSet& then = before_.at(path);
    surface = &sources_.api_defs.emplace_back(OpSurface{after_.surface_name(path),
                                                        {sources_.folder(then.exists() ? then : now)},
                                                        {sources_.folder(now.exists() ? now : then)}});
    return surface;
  }

  const OpSurface* named_base_near(const std::string& old_path, const std::string& new_path) {
    const FileSet* now = after_.nearest(kApiDefType, new_path, kBaseFolder);
    if (now != nullptr && parent_of(now->path(), '/') == parent_of(new_path, '/'))
      return surface_at(now->path(), Side::kAfter);
    // A neighbour that was renamed is nearer than another project's base.
    const FileSet* then = before_.nearest(kApiDefType, old_path, kBaseFolder);
    if (then != nullptr && (now == nullptr || parent_of(then->path(), '/') == parent_of(old_path, '/')))
      return surface_at(then->path(), Side::kBefore);
    return now != nullptr ? surface_at(now->path(), Side::kAfter) : nullptr;
  }

  const OpSurface* documenting_neighbour(const OpSurface& surface) {
    const Side side = surface.after.folder->exists() ? Side::kAfter : Side::kBefore;
    OpFolder& language = present_folder(surface);
    for (OpFolder* folder : sources_.folders_in(side == Side::kAfter ? after_ : before_)) {
      if (folder != &language && parent_of(folder->path(), '/') == parent_of(language.path(), '/') &&
          has_most_ops_of(*folder, language) && documents_ops(*folder))
        return surface_at(folder->path(), side);
    }
    return nullptr;
  }

  void add_folder(const OpSurface& surface) {
    if (is_named_base(*surface.before.folder) || is_named_base(*surface.after.folder)) {
      catalogue_of(&surface);
      return;
    }
    const OpSurface* base = named_base_near(surface.before.folder->path(), surface.after.folder->path());
    if (base != nullptr && has_own_ops(surface, *base)) base = nullptr;
    const bool is_language = base != nullptr || !documents_ops(present_folder(surface));
    if (base == nullptr && is_language) base = documenting_neighbour(surface);
    // A base that only one side has would change every op of a language that was there all along.
    if (base != nullptr && (base->lasts() || !surface.lasts()))
      return catalogue_of(base).languages.push_back(&surface);
    OpCatalogue& catalogue = catalogue_of(&surface);
    catalogue.base_is_language = is_language;
    catalogue.passing_base = base;
  }

  void add_list(const Registry& registry) {
    const std::string& path = registry.file_after.empty() ? registry.file_before : registry.file_after;
    const OpSurface* base = named_base_near(path, path);
    if (base == nullptr) {
      catalogues_.push_back({.registry = &registry});
    } else if (catalogue_of(base).registry == nullptr) {
      catalogue_of(base).registry = &registry;
    } else {
      // The base's own changes are told once, with the first list.
      catalogues_.push_back({.base = &sources_.api_defs.emplace_back(
                                 OpSurface{base->name, {base->before.folder}, {base->after.folder}}),
                             .registry = &registry});
    }
  }

  // Files that come or go may only describe ops that other files have had all along.
  void add_witnesses(OpCatalogue& catalogue) {
    if (catalogue.base != nullptr ? catalogue.base->lasts() : catalogue.registry->lasts()) return;
    if (catalogue.registry == nullptr) {
      const FileSet* then = before_.nearest(kOpListType, catalogue.base->before.folder->path());
      const FileSet* now = after_.nearest(kOpListType, catalogue.base->after.folder->path());
      if (then != nullptr && now != nullptr)
        catalogue.registry = &sources_.registries.emplace_back(
            Registry{{}, then->path_of(kOpListName), now->path_of(kOpListName)});
    }
    const bool arrives = catalogue.base != nullptr ? catalogue.base->after.folder->exists()
                                                   : catalogue.registry->file_before.empty();
    for (OpFolder* folder : sources_.folders_in(arrives ? before_ : after_)) {
      // Another base is another project, or another version of this one.
      if (catalogue.base != nullptr && (is_named_base(*folder) || documents_ops(*folder))) continue;
      for (const std::string_view op : folder->named_ops()) catalogue.listed_elsewhere.insert(op);
    }
  }

  OpSources& sources_;
  TreeView& before_;
  TreeView& after_;
  std::map<std::string, const OpSurface*> by_old_path_;
  std::map<std::string, const OpSurface*> by_new_path_;
  std::map<const OpSurface*, OpCatalogue*> by_base_;
  std::deque<OpCatalogue> catalogues_;
};

}  // namespace

const std::vector<OpFolder*>& OpSources::folders_in(TreeView& tree) {
  const auto [found, is_first] = by_tree.try_emplace(&tree);
  if (!is_first) return found->second;
  for (const std::string& path : tree.paths()) {
    OpFolder* candidate = folder(tree.at(path));
    if (!candidate->named_ops().empty() && candidate->exists()) found->second.push_back(candidate);
  }
  return found->second;
}

std::deque<OpCatalogue> catalogue_ops(OpSources& sources, TreeView& before, TreeView& after) {
  return OpCatalogueer(sources, before, after).run();
}

}  // namespace gitapi::formats::ops
