#include "impact/resolve/subclasses.h"

#include <algorithm>

namespace gitapi::impact {
namespace {

void add_bound_names(const Target& ancestor, std::set<std::string_view>& names) {
  if (ancestor.kind != Target::Kind::kOwnClass) return;
  for (const auto& member : ancestor.own.as_class().members) names.insert(member.first);
  for (const auto& field : ancestor.own.as_class().fields) names.insert(field.first);
}

}  // namespace

Subclasses::Subclasses(const Project& project, Resolver& resolver) : resolver_(resolver) {
  for (const ProjectFile& file : project.files()) {
    for (std::size_t number = 0; number < file.scan.classes.size(); ++number) add({&file, number});
  }
}

void Subclasses::add(const Own& heir) {
  const std::vector<Target>& ancestors = resolver_.ancestors(heir);
  Names names;
  for (const Target& ancestor : ancestors) add_bound_names(ancestor, names);
  for (const Target& base : ancestors) {
    if (base.ends_in_library()) {
      const Symbol& record = base.last()->record();
      library_[record.name].insert(names.begin(), names.end());
      if (!record.space) continue;
      for (const std::string& name : record.space->lineage) library_[name].insert(names.begin(), names.end());
    } else if (base.kind == Target::Kind::kOwnClass) {
      Family& family = own_[&base.own.as_class()];
      family.all.insert(names.begin(), names.end());
      const std::vector<Target>& searched = resolver_.ancestors(base.own);
      for (const Target& ancestor : ancestors) {
        if (std::ranges::count(searched, ancestor.own, &Target::own) == 0)
          add_bound_names(ancestor, family.added);
      }
    }
  }
}

bool Subclasses::may_answer(const Lookup& lookup, std::string_view new_name) {
  const auto has_either = [&](const Names& names) {
    return names.contains(lookup.name) || names.contains(new_name);
  };
  if (const Symbol* listed = lookup.library_class)
    return has_either(library_[listed->name]) ||
           (listed->space && has_either(library_[listed->space->implementation()]));
  const bool is_renamed = new_name != lookup.name;
  if (!lookup.is_super) {
    const Family& family = own_[&lookup.own_class.as_class()];
    return has_either(is_renamed ? family.all : family.added);
  }
  Names above;
  for (const Target& ancestor : resolver_.ancestors(lookup.own_class)) {
    if (ancestor.own != lookup.own_class) add_bound_names(ancestor, above);
  }
  return is_renamed && above.contains(new_name);
}

}  // namespace gitapi::impact
