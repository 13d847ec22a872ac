#include "impact/resolve/subclasses.h"

#include <algorithm>

namespace gitapi::impact {

void Subclasses::Kin::add(const Target& ancestor) {
  if (ancestor.kind == Target::Kind::kOwnClass) classes_.insert(&ancestor.own.as_class());
}

bool Subclasses::Kin::binds(std::string_view name) {
  const auto [answer, is_new] = answers_.try_emplace(name);
  if (!is_new) return answer->second;
  return answer->second = std::ranges::any_of(classes_, [&](const ScannedClass* type) {
           return type->members.contains(name) || type->fields.contains(name);
         });
}

Subclasses::Subclasses(const Project& project, Resolver& resolver) : resolver_(resolver) {
  for (const ProjectFile& file : project.files()) {
    for (std::size_t number = 0; number < file.scan.classes.size(); ++number) add({&file, number});
  }
}

void Subclasses::add(const Own& heir) {
  const std::vector<Target>& ancestors = resolver_.ancestors(heir);
  const auto add_all = [&](Kin& kin) {
    for (const Target& ancestor : ancestors) kin.add(ancestor);
  };
  for (const Target& base : ancestors) {
    if (base.ends_in_library()) {
      const Symbol& record = base.last()->record();
      add_all(library_[record.name]);
      if (!record.space) continue;
      for (const std::string& name : record.space->lineage) add_all(library_[name]);
    } else if (base.kind == Target::Kind::kOwnClass) {
      Family& family = own_[&base.own.as_class()];
      add_all(family.all);
      const std::vector<Target>& searched = resolver_.ancestors(base.own);
      for (const Target& ancestor : ancestors) {
        if (std::ranges::count(searched, ancestor.own, &Target::own) == 0) family.added.add(ancestor);
      }
    }
  }
}

bool Subclasses::may_answer(const Lookup& lookup, std::string_view new_name) {
  const auto has_either = [&](Kin& kin) { return kin.binds(lookup.name) || kin.binds(new_name); };
  if (const Symbol* listed = lookup.library_class)
    return has_either(library_[listed->name]) ||
           (listed->space && has_either(library_[listed->space->implementation()]));
  const bool is_renamed = new_name != lookup.name;
  if (!lookup.is_super) {
    Family& family = own_[&lookup.own_class.as_class()];
    return has_either(is_renamed ? family.all : family.added);
  }
  Kin above;
  for (const Target& ancestor : resolver_.ancestors(lookup.own_class)) {
    if (ancestor.own != lookup.own_class) above.add(ancestor);
  }
  return is_renamed && above.binds(new_name);
}

}  // namespace gitapi::impact
