#include "formats/typed/pairing/tracking.h"

#include <algorithm>
#include <map>
#include <set>

#include "formats/typed/source/facts.h"

namespace gitapi::formats::typed {
namespace {

bool is_seen(const std::vector<source::Found>& found) {
  return std::ranges::any_of(found,
                             [](const source::Found& each) { return !each.declared->is(source::kUnseen); });
}

// Two formats list different things, but both list what source can name and has no other declaration.
bool is_listed_by_all_formats(const Version& version) {
  const Declaration& declaration = version.declaration();
  if (declaration.is(kHidden | kGenerated | kOverride | kContainer) ||
      declaration.stability == Stability::kInternal)
    return false;
  const Member* member = version.member;
  return member == nullptr ||
         (member->sort != Sort::kConstructor && member->name.find('-') == std::string::npos &&
          (member->is(kFinal) || version.type->supertypes.empty()));
}

class Survey {
 public:
  Survey(const ModulePair& module, source::Sources& code, const TypedFormat::Files& substitutes)
      : module_(module), code_(code), is_swap_(!substitutes.empty()) {
    for (const auto& file : substitutes) {
      for (const Listing::Block& block : file.content->blocks) substitutes_.emplace(block.key, &block);
    }
  }

  Api::Blocks what_stays(const Api& api) {
    Api::Blocks blocks;
    for (const auto& [key, lines] : api.blocks()) {
      const Version type{&api, api.find(key)};
      const std::string_view outer = api.outer_of(key);
      if ((!outer.empty() && !blocks.contains(outer)) || has_moved(key) || is_lost(type)) continue;
      std::set<std::string_view> lost;
      for (const Member& member : type.type->members) {
        if (is_lost(type.with(member))) lost.insert(member.text);
      }
      std::ranges::copy_if(lines, std::back_inserter(blocks[key]),
                           [&](const Listed& line) { return !lost.contains(line.text); });
      if (blocks[key].empty()) blocks.erase(key);
    }
    return blocks;
  }

  bool has_code = false;

 private:
  bool has_moved(std::string_view key) const {
    return !is_swap_ && !module_.having(Side::kAfter, key).empty() && !is_shared(key);
  }
  bool is_shared(std::string_view key) const {
    return std::ranges::any_of(module_.having(Side::kBefore, key),
                               [&](const Api* api) { return api->module != module_.before[0]->module; });
  }

  bool is_substituted(const Version& version) const {
    const auto [first, last] = substitutes_.equal_range(version.type->key);
    return std::any_of(first, last, [&](const auto& block) {
      return version.member == nullptr || std::ranges::any_of(block.second->lines, [&](const Line& line) {
               return line.text.find(version.member->name) != std::string_view::npos;
             });
    });
  }

  bool is_lost(const Version& version) {
    if (is_swap_ && is_substituted(version)) return false;
    if (is_seen(source::declarations_in(code_, version))) {
      has_code = true;
      return false;
    }
    if (version.member != nullptr && version.member->is(kOverride)) return false;
    const std::vector<source::Found> before = source::declarations_of(version);
    if (is_seen(before) && code_.is_unclear(before[0].file->name)) {
      has_code = true;
      return false;
    }
    if (is_seen(before)) return !before[0].declared->is(source::kOverrides);
    return is_swap_ && before.empty() && source::declarations_of({version.api, version.type}).empty() &&
           is_listed_by_all_formats(version);
  }

  const ModulePair& module_;
  source::Sources& code_;
  const bool is_swap_;
  std::multimap<std::string_view, const Listing::Block*> substitutes_;
};

}  // namespace

void infer_what_stays(const Language& language, ModulePair& module, source::Sources& code,
                      const TypedFormat::Files& substitutes) {
  if (!code.read_all() && substitutes.empty()) return;
  Survey survey(module, code, substitutes);
  Module after;
  for (const auto& before : module.before) {
    Api& api =
        *after.emplace_back(std::make_unique<Api>(language, before->target(), survey.what_stays(*before)));
    api.module = before->module;
    api.surface = before->surface;
    api.place = before->place;
    api.platforms = before->platforms;
    api.neighbour = before->neighbour;
    api.sources = &code;
  }
  if (!survey.has_code && substitutes.empty()) return;
  module.after = std::move(after);
  module.is_inferred = true;
  module.is_untracked = substitutes.empty();
}

}  // namespace gitapi::formats::typed
