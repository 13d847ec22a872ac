#include "engine/listing.h"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "gitapi/tree/api_tree.h"

namespace gitapi::engine {
namespace {

template <typename Visit>
void visit_surfaces(tree::FileStore& store, const Settings& settings, const tree::Scanned& scanned,
                    const Visit& visit) {
  for (const Filing* filing : store.filings()) {
    tree::ApiTree side(store, *filing, scanned, scope_of(settings));
    for (const auto& [path, contents] : side.groups()) {
      if (side.at(path).exists()) visit(side.at(path), side.surface_name(path));
    }
  }
}

void list_surface(const tree::FileStore& store, const Settings& settings, tree::FileGroup& group,
                  const std::string& surface, const std::function<void(ListedSymbol&&)>& take) {
  for (const auto& format : store.formats()) {
    if (&format->filing() != &group.filing()) continue;
    format->list(group, surface, settings.policy.keyword_only, [&](ListedSymbol&& symbol) {
      symbol.format = format->name();
      take(std::move(symbol));
    });
  }
}

void report_unreadable(tree::FileGroup& group, std::vector<Diagnostic>& diagnostics) {
  for (const git::TreeEntry& entry : group.entries()) {
    const ApiFile* file = group.load(entry);
    if (file == nullptr || (file->type == nullptr && !file->is_damaged())) continue;
    report_problems(group.path_of(entry.name), Side::kAfter, file->error, {}, diagnostics);
    for (const Problem& gap : file->gaps)
      report_problems(group.path_of(entry.name), Side::kAfter, gap, {}, diagnostics);
  }
}

}  // namespace

Listing list_api(tree::FileStore& store, const Settings& settings, const tree::Scanned& scanned) {
  const auto admits = [&](const std::string& path) {
    return settings.paths.empty() || settings.paths.matches(path);
  };
  Listing listing;
  visit_surfaces(store, settings, scanned, [&](tree::FileGroup& group, const std::string& surface) {
    listing.has_api = true;
    report_unreadable(group, listing.diagnostics);
    list_surface(store, settings, group, surface, [&](ListedSymbol&& symbol) {
      if (admits(symbol.file)) listing.symbols.push_back(std::move(symbol));
    });
  });
  std::erase_if(listing.diagnostics, [&](const Diagnostic& diagnostic) { return !admits(diagnostic.file); });
  std::ranges::stable_sort(listing.symbols, {},
                           [](const ListedSymbol& each) { return std::tie(each.symbol, each.surface); });
  return listing;
}

std::vector<SurfaceName> name_surfaces(tree::FileStore& store, const Settings& settings,
                                       const tree::Scanned& scanned) {
  std::vector<SurfaceName> names;
  visit_surfaces(store, settings, scanned, [&](tree::FileGroup& group, const std::string& surface) {
    for (const auto& format : store.formats()) {
      if (group.type() != nullptr && format->reads(*group.type())) names.push_back({surface, format->name()});
    }
  });
  return names;
}

std::vector<std::string> name_symbols(tree::FileStore& store, const Settings& settings,
                                      const tree::Scanned& scanned) {
  std::unordered_set<std::string> distinct;
  visit_surfaces(store, settings, scanned, [&](tree::FileGroup& group, const std::string& surface) {
    list_surface(store, settings, group, surface,
                 [&](ListedSymbol&& symbol) { distinct.insert(std::move(symbol.symbol)); });
  });
  std::vector<std::string> names(distinct.begin(), distinct.end());
  std::ranges::sort(names);
  return names;
}

}  // namespace gitapi::engine
