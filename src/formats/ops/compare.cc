#include "formats/ops/compare.h"

#include "formats/ops/rules/endpoint_moves.h"
#include "formats/ops/rules/rules.h"

namespace gitapi::formats::ops {
namespace {

// One side's op list, where it changed.
struct ListFile {
  explicit ListFile(const SurfaceSide& side) {
    for (const LoadedFile& file : side.changed) {
      if (file.content->type != &kOpListType) continue;
      path = side.files->path_of(file.name);
      content = side.files->bytes(file.name);
    }
  }

  std::string path;
  SharedBytes content;
};

void add_registry(const Surface& surface, OpCache* cache, OpSources& sources, Judgement& judgement) {
  const ListFile before(surface.before);
  const ListFile after(surface.after);
  if (before.path.empty() && after.path.empty()) return;
  OpLists lists = read_op_lists(before.content.bytes, after.content.bytes, cache);
  report_problems(before.path, Side::kBefore, lists.before.error, lists.before.warning,
                  judgement.diagnostics);
  report_problems(after.path, Side::kAfter, lists.after.error, lists.after.warning, judgement.diagnostics);
  if (lists.before.error || lists.after.error) {
    judgement.material.insert({before.path, after.path});
    return;
  }
  sources.registries.push_back(
      {surface.name, before.path, after.path, std::move(lists.before.ops), std::move(lists.after.ops)});
}

void add_api_defs(const Surface& surface, OpSources& sources) {
  const auto side_of = [&](const SurfaceSide& side) {
    OpSide api_defs{sources.folder(*side.files)};
    for (const LoadedFile& file : side.changed) {
      if (file.content->type == &kApiDefType) api_defs.changed.push_back(loaded_as<ApiDefFile>(file));
    }
    return api_defs;
  };
  OpSurface changed{surface.name, side_of(surface.before), side_of(surface.after), surface.standing};
  const bool moved = surface.before.files->path() != surface.after.files->path() &&
                     !changed.after.folder->named_ops().empty();
  if (moved || !changed.before.changed.empty() || !changed.after.changed.empty())
    sources.api_defs.push_back(std::move(changed));
}

}  // namespace

Judgement compare_ops(const Differences& differences, OpCache* cache) {
  Judgement judgement;
  OpSources sources;
  for (const Surface& surface : differences.surfaces) {
    add_registry(surface, cache, sources, judgement);
    add_api_defs(surface, sources);
  }
  Audience audience(sources, differences.before, differences.after);
  for (const OpCatalogue& catalogue : catalogue_ops(sources, differences.before, differences.after))
    judge(pair_ops(catalogue, differences.hints), audience, judgement);
  relate_endpoints(judgement);
  return judgement;
}

}  // namespace gitapi::formats::ops
