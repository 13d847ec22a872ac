#include "impact/fix/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "impact/fix/rewrite.h"

namespace gitapi::impact {
namespace {

// A moved symbol within one file, or within all where the file is null.
using MovedName = std::pair<const ProjectFile*, std::string>;

const ProjectFile* reach_of(const JudgedUse& one) { return one.verdict.crosses_files ? nullptr : one.file; }

// A hit with an origin is mended where every import and alias that may be that origin is.
void follow_origins(std::vector<JudgedUse>& judged) {
  struct Origins {
    bool are_mended = true;
    bool are_stored = true;
  };
  std::map<MovedName, Origins> origins;
  for (const JudgedUse& one : judged) {
    const bool is_stored = std::ranges::any_of(one.verdict.hits, &Hit::is_stored);
    for (const std::string& symbol : one.verdict.gives) {
      for (const MovedName& name : {MovedName{one.file, symbol}, MovedName{nullptr, symbol}}) {
        origins[name].are_mended &= one.verdict.fix != Fix();
        origins[name].are_stored &= is_stored;
      }
    }
  }
  for (JudgedUse& one : judged) {
    for (Hit& hit : one.verdict.hits) {
      const auto found = origins.find({reach_of(one), hit.origin});
      if (found == origins.end()) continue;
      hit.is_mended = found->second.are_mended;
      hit.is_stored = found->second.are_stored;
    }
  }
}

}  // namespace

Use JudgedUse::shown(std::string advice) const {
  const Place place = file->text->place_of(line());
  return {file->source.shown, place.line, place.cell, place.source, std::move(advice)};
}

void hold_back_moves(std::vector<JudgedUse>& judged) {
  std::set<MovedName> held;
  for (JudgedUse& one : judged) {
    if (one.file->source.is_linked) one.verdict.give_up_fix();
    if (!one.verdict.needs_hand()) continue;
    for (const std::string& symbol : one.verdict.gets) held.emplace(reach_of(one), symbol);
  }
  for (JudgedUse& one : judged) {
    const auto is_held = [&](const std::string& symbol) {
      return held.contains({one.file, symbol}) || held.contains({nullptr, symbol});
    };
    if (std::ranges::any_of(one.verdict.gives, is_held) || std::ranges::any_of(one.verdict.gets, is_held))
      one.verdict.give_up_fix();
  }
  follow_origins(judged);
}

std::vector<std::string> apply_fixes(const Project& project, std::vector<JudgedUse>& judged,
                                     const std::function<bool(const Rewrite&)>& store) {
  std::map<const ProjectFile*, std::vector<JudgedUse*>> files;
  for (JudgedUse& one : judged) {
    if (one.verdict.fix != Fix()) files[one.file].push_back(&one);
  }
  std::vector<std::string> remarks;
  for (const auto& [file, uses] : files) {
    Fixes fixes;
    for (const JudgedUse* one : uses) fixes[one->part] = one->verdict.fix;
    Rewritten result = rewrite(*file, project.vocabulary(), fixes);
    if (!result.problem.empty())
      remarks.push_back(fmt::format("{} is left as it is: {}", file->source.shown, result.problem));
    const bool is_stored =
        result.done.empty() || result.bytes == file->text->bytes() ||
        store({file->source.shown, file->source.path, file->text->bytes(), std::move(result.bytes)});
    for (JudgedUse* one : uses) {
      if (!result.done.contains(one->part)) one->verdict.give_up_fix();
      for (Hit& hit : one->verdict.hits) hit.is_stored = hit.is_mended && is_stored;
    }
  }
  follow_origins(judged);
  return remarks;
}

}  // namespace gitapi::impact
