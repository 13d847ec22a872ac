#include "formats/typed/modules.h"

#include <algorithm>

namespace gitapi::formats::typed {
namespace {

// Up to here, asking each file costs less than indexing them all.
constexpr std::size_t kFewQuestions = 64;

}  // namespace

Module Modules::open(FileSet& set, const TypedFormat::Files& files, const std::string& name,
                     const TypedFormat::Files& other_side) {
  Module module = format_.assemble(files, name, other_side);
  for (const auto& api : module) {
    api->declared = module[0]->declared;
    api->sources = &sources_beside(set, files[0].name);
    api->neighbour = [this, target = api->target()](std::string_view key) -> const Api* {
      const std::vector<const Api*> apis = having(key);
      const auto same = std::ranges::find(apis, target, &Api::target);
      return apis.empty() ? nullptr : same != apis.end() ? *same : apis[0];
    };
  }
  return module;
}

source::Sources& Modules::sources_beside(FileSet& set, std::string_view path) {
  const std::string_view root = format_.root_of(path);
  return sources_.try_emplace(root, format_.library(), set.tree(), std::string(root)).first->second;
}

void Modules::find_neighbours() {
  neighbours_.emplace();
  for (const std::string& path : tree_ != nullptr ? tree_->paths() : std::vector<std::string>()) {
    FileSet& set = tree_->at(path);
    const std::vector<std::string_view> names = set.file_names();
    if (names.empty() || !format_.filing().may_hold(set.path_of(names[0]))) continue;
    neighbours_->push_back({&set, format_.files_of(set)});
  }
}

std::vector<const Api*> Modules::having(std::string_view key) {
  if (!neighbours_) find_neighbours();
  if (++questions_ == kFewQuestions) {
    for (Neighbour& neighbour : *neighbours_) {
      for (const auto& file : neighbour.files) {
        for (const std::string_view name : file.content->names()) by_type_.emplace(name, &neighbour);
      }
    }
  }
  std::vector<Neighbour*> homes;
  if (questions_ >= kFewQuestions) {
    for (auto [home, end] = by_type_.equal_range(key); home != end; ++home) homes.push_back(home->second);
    std::ranges::sort(homes);
    homes.erase(std::unique(homes.begin(), homes.end()), homes.end());
  } else {
    for (Neighbour& neighbour : *neighbours_) {
      if (std::ranges::any_of(neighbour.files, [&](const auto& file) { return file.content->has(key); }))
        homes.push_back(&neighbour);
    }
  }
  std::vector<const Api*> apis;
  for (Neighbour* home : homes) {
    if (!home->apis) home->apis = open(*home->set, home->files, tree_->surface_name(home->set->path()));
    for (const auto& api : *home->apis) {
      if (api->contains(key)) apis.push_back(api.get());
    }
  }
  return apis;
}

bool Modules::lacks_source() const {
  return std::ranges::any_of(sources_, [](const auto& each) { return each.second.lacks_files(); });
}

}  // namespace gitapi::formats::typed
