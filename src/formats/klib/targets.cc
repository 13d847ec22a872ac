#include "formats/klib/targets.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "formats/klib/language.h"
#include "formats/klib/reader.h"
#include "formats/typed/rules/kinds.h"

namespace gitapi::formats::klib {
namespace {

using namespace typed;
using Files = TypedFormat::Files;

const Dump& dump_of(const Loaded<Listing>& file) { return static_cast<const Dump&>(*file.content); }

TargetSet bit_of(const Dump& dump, std::string_view target) {
  const auto found = std::ranges::find(dump.targets, target);
  return found == dump.targets.end() ? 0 : TargetSet{1} << (found - dump.targets.begin());
}

// Equal for two targets that have the same lines, and empty for one that no file has.
std::string profile_of(const Files& files, std::string_view target) {
  std::string profile;
  for (const Loaded<Listing>& file : files) {
    const TargetSet bit = bit_of(dump_of(file), target);
    if (bit == 0) continue;
    profile += file.name;
    for (const TargetSet set : dump_of(file).target_sets) profile += (set & bit) != 0 ? '1' : '0';
  }
  return profile;
}

std::unique_ptr<Api> assemble_set(const Files& files, std::vector<std::string> targets) {
  Api::Blocks blocks;
  for (const Loaded<Listing>& file : files) {
    const Dump& dump = dump_of(file);
    TargetSet wanted = 0;
    for (const std::string& target : targets) wanted |= bit_of(dump, target);
    for (const Listing::Block& block : dump.blocks) {
      std::vector<Listed>* lines = nullptr;
      for (const Line& line : block.lines) {
        if ((dump.targets_by_line[static_cast<std::size_t>(line.number)] & wanted) == 0) continue;
        if (lines == nullptr && (lines = &blocks[block.key])->empty()) lines->reserve(block.lines.size());
        lines->push_back({line.text, {file.name, line.number}});
      }
    }
  }
  auto api = std::make_unique<Api>(klib_language(), targets[0], std::move(blocks));
  api->platforms = std::move(targets);
  api->place = {files[0].name};
  return api;
}

}  // namespace

Module assemble_targets(const Files& files, const std::string& name, const Files& other_side) {
  std::set<std::string> targets;
  for (const Loaded<Listing>& file : files)
    targets.insert(dump_of(file).targets.begin(), dump_of(file).targets.end());
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> alike;
  for (const std::string& target : targets) {
    const std::string theirs = profile_of(other_side, target);
    alike[{theirs.empty() ? "" : profile_of(files, target), theirs}].push_back(target);
  }
  Module module;
  for (auto& [profiles, set] : alike) {
    Api& api = *module.emplace_back(assemble_set(files, std::move(set)));
    api.module = name;
    api.surface = "klib/" + name;
  }
  std::ranges::sort(module, {}, [](const auto& api) { return api->target(); });
  return module;
}

void join_targets(const std::deque<ModulePair>& modules, std::span<Change> changes) {
  std::map<std::string_view, std::size_t> counts;  // of the targets that a surface keeps
  for (const ModulePair& module : modules) {
    for (const auto& api : module.after) {
      if (module.before.empty() || find_target(module.before, api->target()) != nullptr)
        counts[api->surface] += api->platforms.size();
    }
  }
  const auto edit_of = [](const Change* change) {
    const Edit& edit = change->edit;
    return std::tie(change->place.symbol, change->place.surface, edit.overload, edit.rule->kind,
                    edit.severity, edit.param, edit.before, edit.after);
  };
  std::vector<Change*> order;
  for (Change& change : changes) order.push_back(&change);
  std::ranges::sort(order, {}, edit_of);
  for (auto first = order.begin(), last = first; first != order.end(); first = last) {
    last = std::find_if(first, order.end(),
                        [&](const Change* next) { return edit_of(next) != edit_of(*first); });
    std::set<std::string> targets;
    for (auto each = first; each != last; ++each)
      targets.insert((*each)->edit.targets.begin(), (*each)->edit.targets.end());
    const bool is_partial = targets.size() < counts[(*first)->place.surface];
    for (auto each = first; each != last; ++each) {
      Edit& edit = (*each)->edit;
      edit.targets.clear();
      if (edit.rule != &kSurfaceUntracked && (is_partial || edit.severity > Severity::kCompatible))
        edit.targets.edit().assign(targets.begin(), targets.end());
    }
  }
}

}  // namespace gitapi::formats::klib
