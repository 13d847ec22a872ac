// TypedFormat's answers that take few types apart.
#include <algorithm>

#include "formats/typed/changes.h"
#include "formats/typed/format.h"
#include "formats/typed/modules.h"

namespace gitapi::formats::typed {
namespace {

// A key spells its type's symbol up to the first mark of nesting, of type parameters or of a package.
std::string_view owner_in(std::string_view key) {
  const auto is_mark = [](char c) { return c == '$' || c == '`' || c == '(' || c == '/'; };
  key = {key.begin(), std::ranges::find_if(key, is_mark)};
  return key.ends_with('.') ? key.substr(0, key.size() - 1) : key;
}

bool is_wanted(const NameSearch::Wanted& wanted, const Api::Blocks::value_type& block) {
  const std::string_view owner = owner_in(block.first);
  const char* asked = nullptr;
  for (const Listed& line : block.second) {
    if (line.place.file.data() == asked) continue;
    asked = line.place.file.data();
    if (owner.empty() || wanted(owner, line.place.file)) return true;
  }
  return false;
}

// Whether it has a wanted type that the other lacks, or has with other lines.
bool has_own(const Api& api, const Api& other, const NameSearch::Wanted& wanted) {
  return std::ranges::any_of(api.blocks(), [&](const auto& block) {
    if (!is_wanted(wanted, block)) return false;
    const auto same = other.blocks().find(block.first);
    return same == other.blocks().end() || !same_lines(block.second, same->second);
  });
}

}  // namespace

void TypedFormat::list(FileSet& files, const std::string& surface, KeywordOnly /*keyword_only*/,
                       const std::function<void(ListedSymbol&&)>& take) const {
  list_some(files, surface, {}, take);
}

void TypedFormat::list_some(FileSet& files, const std::string& surface, const Wanted& wanted,
                            const std::function<void(ListedSymbol&&)>& take) const {
  Modules modules(*this, nullptr);
  for (const auto& api : modules.open(files, files_of(files), surface)) {
    bool has_given = false;
    const auto give = [&](const Version& version) {
      ListedSymbol listed = listed_symbol(language, version);
      listed.format = name();
      take(std::move(listed));
      has_given = true;
    };
    for (const auto& block : api->blocks()) {
      if (wanted && has_given && !is_wanted(wanted, block)) continue;
      const Version type{api.get(), api->find(block.first)};
      if (!type.type->is(kUnlisted)) give(type);
      for (const Member& member : type.type->members) {
        // A .NET property's accessors have one symbol and one declaration.
        const bool repeats_getter =
            member.is_setter && member.name == member.source_name && member.is(kMutable);
        if (!repeats_getter) give(type.with(member));
      }
    }
  }
}

// While a module keeps its place and its targets, a change is always to a type whose own lines differ.
bool TypedFormat::may_change(const Surface& surface, const Wanted& wanted) const {
  const Files old_files = surface.standing == Standing::kNew ? Files() : files_of(*surface.before.files);
  const Files new_files = files_of(*surface.after.files);
  const Module before = assemble(old_files, surface.name, new_files);
  const Module after = assemble(new_files, surface.name, old_files);
  const auto is_untouched = [&](const auto& was, const auto& now) {
    return was->target() == now->target() && was->platforms == now->platforms &&
           was->blocks().empty() == now->blocks().empty() && !has_own(*was, *now, wanted) &&
           !has_own(*now, *was, wanted);
  };
  if (before.empty()) {
    return std::ranges::any_of(after, [&](const auto& api) {
      return std::ranges::any_of(api->blocks(), [&](const auto& block) { return is_wanted(wanted, block); });
    });
  }
  return surface.before.files->path() != surface.after.files->path() ||
         !std::ranges::equal(before, after, is_untouched);
}

}  // namespace gitapi::formats::typed
