#include "engine/listing.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>
#include <unordered_set>

#include "gitapi/tree/api_tree.h"

namespace gitapi::engine {
namespace {

using Take = std::function<void(ListedSymbol&&)>;

// Gives `visit` each set with its surface's name, and the side that owns it.
template <typename Visit>
void visit_surfaces(Context& context, const tree::Scanned& scanned, const Visit& visit) {
  for (const Filing* filing : context.store.filings()) {
    const auto side = std::make_shared<tree::ApiTree>(context.store, *filing, scanned);
    for (const std::string& path : side->paths()) {
      if (side->at(path).exists()) visit(side->at(path), side->surface_name(path), side);
    }
  }
}

void list_surface(const Context& context, tree::SurfaceFiles& set, const std::string& surface,
                  const NameSearch::Wanted& wanted, const Take& take) {
  for (const auto& format : context.store.formats()) {
    if (&format->filing() != &set.filing()) continue;
    // A pathspec might leave out the one symbol that stands for a surface.
    if (const NameSearch* search = name_search_of(*format);
        search != nullptr && wanted && context.settings.paths.empty() && !context.settings.plain) {
      search->list_some(set, surface, wanted, take);
      continue;
    }
    format->list(set, surface, context.settings.policy.keyword_only, [&](ListedSymbol&& symbol) {
      symbol.format = format->name();
      take(std::move(symbol));
    });
  }
}

// The packages of one tree that have no API files.
class ListedSource {
 public:
  ListedSource(Context& context, const tree::Scanned& scanned) : context_(context) {
    if (!context.sources.reads(scanned)) return;
    side_ = context.sources.side(scanned.tree);
    for (const std::string& package : side_->packages) {
      if (context.sources.records_of(scanned, package) != nullptr) continue;
      packages_.push_back(package);
      surfaces[surface_of_package(package)].push_back(package);
    }
  }

  std::string advice() const { return side_ != nullptr ? side_->roots.advice : std::string(); }

  std::vector<Diagnostic> list(const Take& take) const {
    if (packages_.empty()) return {};
    require_project_files(context_.repository, *side_);
    const SourceFormat& format = context_.sources.format();
    return format.list(side_->tree, scope_of(packages_), [&](ListedSymbol&& symbol) {
      symbol.format = format.name();
      take(std::move(symbol));
    });
  }

  std::shared_ptr<const ApiModel> model(const std::vector<std::string>& packages) const {
    return context_.sources.format().model(side_->tree, scope_of(packages));
  }

  std::map<std::string, std::vector<std::string>> surfaces;  // each with its packages

 private:
  SourceScope scope_of(const std::vector<std::string>& packages) const {
    return {packages, context_.settings.policy.python, context_.settings.policy.keyword_only};
  }

  Context& context_;
  std::shared_ptr<const SourceSide> side_;
  std::vector<std::string> packages_;
};

void report_unreadable(tree::SurfaceFiles& set, std::vector<Diagnostic>& diagnostics) {
  for (const git::TreeEntry& entry : set.entries()) {
    const ApiFile* file = set.load(entry);
    if (file == nullptr || (file->type == nullptr && !file->is_damaged())) continue;
    report_problems(set.path_of(entry.name), Side::kAfter, file->error, {}, diagnostics);
    for (const Problem& gap : file->gaps)
      report_problems(set.path_of(entry.name), Side::kAfter, gap, {}, diagnostics);
  }
}

}  // namespace

Listing list_api(Context& context, const tree::Scanned& scanned, const NameSearch::Wanted& wanted) {
  const auto admits = [&](const std::string& path) {
    return context.settings.paths.empty() || context.settings.paths.matches(path);
  };
  Listing listing;
  const Take take = [&](ListedSymbol&& symbol) {
    if (admits(symbol.file)) listing.symbols.push_back(std::move(symbol));
  };
  visit_surfaces(context, scanned, [&](tree::SurfaceFiles& set, const std::string& surface, const auto&) {
    listing.has_api = true;
    report_unreadable(set, listing.diagnostics);
    list_surface(context, set, surface, wanted, take);
  });
  const ListedSource source(context, scanned);
  std::ranges::move(source.list(take), std::back_inserter(listing.diagnostics));
  listing.has_api = listing.has_api || !source.surfaces.empty();
  if (!listing.has_api) listing.why_no_api = source.advice();
  std::erase_if(listing.diagnostics, [&](const Diagnostic& diagnostic) { return !admits(diagnostic.file); });
  std::ranges::stable_sort(listing.symbols, {},
                           [](const ListedSymbol& each) { return std::tie(each.symbol, each.surface); });
  return listing;
}

std::vector<SurfaceName> name_surfaces(Context& context, const tree::Scanned& scanned) {
  std::vector<SurfaceName> names;
  visit_surfaces(context, scanned, [&](tree::SurfaceFiles& set, const std::string& surface, const auto&) {
    for (const auto& format : context.store.formats()) {
      if (set.type() != nullptr && format->reads(*set.type())) names.push_back({surface, format->name()});
    }
  });
  const ListedSource source(context, scanned);
  for (const auto& [surface, packages] : source.surfaces)
    names.push_back({surface, context.sources.format().name()});
  return names;
}

std::vector<SurfaceModel> model_surfaces(Context& context, const tree::Scanned& scanned) {
  std::vector<SurfaceModel> models;
  visit_surfaces(
      context, scanned, [&](tree::SurfaceFiles& set, const std::string& surface, const auto& side) {
        for (const auto& format : context.store.formats()) {
          if (set.type() == nullptr || !format->reads(*set.type())) continue;
          const std::shared_ptr<const ApiModel> model =
              format->model(set, context.settings.policy.keyword_only);
          if (model == nullptr) continue;
          // The model borrows from the side.
          const auto owner = std::make_shared<std::pair<std::shared_ptr<void>, decltype(model)>>(side, model);
          models.push_back({surface, format->name(), {owner, model.get()}});
        }
      });
  const ListedSource source(context, scanned);
  for (const auto& [surface, packages] : source.surfaces)
    models.push_back({surface, context.sources.format().name(), source.model(packages)});
  return models;
}

std::vector<std::string> name_symbols(Context& context, const tree::Scanned& scanned,
                                      const NameSearch::Wanted& wanted) {
  std::unordered_set<std::string> distinct;
  const Take take = [&](ListedSymbol&& symbol) { distinct.insert(std::move(symbol.symbol)); };
  visit_surfaces(context, scanned, [&](tree::SurfaceFiles& set, const std::string& surface, const auto&) {
    list_surface(context, set, surface, wanted, take);
  });
  ListedSource(context, scanned).list(take);
  std::vector<std::string> names(distinct.begin(), distinct.end());
  std::ranges::sort(names);
  return names;
}

}  // namespace gitapi::engine
