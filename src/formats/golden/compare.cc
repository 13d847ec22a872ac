#include "formats/golden/compare.h"

#include <fmt/format.h>

#include <map>
#include <unordered_set>

#include "formats/golden/golden_api.h"
#include "gitapi/python/compare/compare.h"

namespace gitapi::formats::golden {
namespace {

// Of two goldens for one symbol, the one with the generator's file name counts. Without it, nothing tells.
void drop_second_copies(ApiSide& files, Side side, std::vector<Diagnostic>& diagnostics) {
  std::map<std::string_view, std::string_view> otherwise_named;
  std::erase_if(files.changed, [&](const Held& golden) {
    if (golden->unlisted || golden.key == golden_file_name(golden->path)) return false;
    const Held usual = files.api->find_public(golden->path);
    const std::string_view first =
        usual ? usual.key : otherwise_named.try_emplace(golden->path, golden.key).first->second;
    if (first == golden.key) return false;
    if (side == Side::kAfter || !usual) {
      diagnostics.push_back(
          {usual ? Diagnostic::Level::kWarning : Diagnostic::Level::kError,
           files.api->locate(golden, nullptr).file, golden->line, side,
           fmt::format("it is ignored, since {} also records {}; delete one of them", first, golden->path)});
    }
    return true;
  });
}

// The goldens that only one side has. Those under an added class have no change of their own.
void add_one_sided(const ApiSide& side, const ApiSide& other, std::set<std::string>& paths) {
  std::unordered_set<std::string_view> there;
  for (const Held& golden : other.changed) {
    if (!golden->unlisted) there.insert(golden->path);
  }
  for (const Held& golden : side.changed) {
    if (!golden->unlisted && !there.contains(golden->path))
      paths.insert(side.api->locate(golden, nullptr).file);
  }
}

}  // namespace

Judgement compare_goldens(const Differences& differences) {
  Judgement judgement;
  // Two surfaces share a folder where it split.
  std::map<const FileSet*, std::shared_ptr<PythonApi>> apis;
  const auto side_of = [&](const SurfaceSide& files, Side side) {
    std::shared_ptr<PythonApi>& api = apis[files.files];
    if (api == nullptr) api = std::make_shared<GoldenApi>(*files.files);
    ApiSide goldens{api};
    for (const LoadedFile& file : files.changed) goldens.changed.push_back(held_in(file));
    drop_second_copies(goldens, side, judgement.diagnostics);
    return goldens;
  };
  std::vector<ApiSurface> surfaces;
  for (const Surface& surface : differences.surfaces) {
    surfaces.push_back({surface.name, side_of(surface.before, Side::kBefore),
                        side_of(surface.after, Side::kAfter), surface.standing});
    add_one_sided(surfaces.back().before, surfaces.back().after, judgement.material);
    add_one_sided(surfaces.back().after, surfaces.back().before, judgement.material);
  }
  judgement.take(compare_apis(std::move(surfaces), differences.hints, differences.keyword_only));
  return judgement;
}

}  // namespace gitapi::formats::golden
