#include "formats/source/read/givers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace {

using Gift = names::ModuleApi::Gift;

// Notes the modules that give one of these classes, and returns the classes that declare a member which does.
std::vector<std::string_view> direct_givers(const std::vector<std::string_view>& given,
                                            const Snapshot& snapshot, Givers& givers) {
  std::vector<std::string_view> classes;
  for (const std::string_view name : given) {
    const std::size_t hash = TextHash()(name);
    for (const SharedModule& module : snapshot.modules) {
      const std::span<const Gift> gifts = module->gifts;
      for (auto gift = std::ranges::lower_bound(gifts, hash, {}, &Gift::hash);
           gift != gifts.end() && gift->hash == hash; ++gift) {
        if (gift->giver.empty()) {
          givers.modules.insert(module.get());
        } else if (std::ranges::count(classes, gift->giver) == 0) {
          classes.push_back(gift->giver);
        }
      }
    }
  }
  return classes;
}

}  // namespace

Givers givers_of(std::string_view implementation, const Snapshot& snapshot,
                 const std::function<bool(std::string_view)>& has_public_name) {
  Givers givers{.private_classes = {implementation}};
  for (std::vector<std::string_view> given{implementation}; !given.empty();) {
    const std::vector<std::string_view> bases = direct_givers(std::exchange(given, {}), snapshot, givers);
    if (bases.empty()) break;
    for (const SharedModule& module : snapshot.modules) {
      for (const auto& type : module->classes) {
        if (std::ranges::find_first_of(type->lineage, bases) == type->lineage.end() ||
            !givers.classes.insert(type->path).second || has_public_name(type->path))
          continue;
        if (givers.private_classes.insert(type->path).second) given.push_back(type->path);
      }
    }
  }
  return givers;
}

}  // namespace gitapi::formats::source
