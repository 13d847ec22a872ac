// The user's classes: their bases, and what a lookup in one finds.
#include <algorithm>
#include <span>

#include "gitapi/python/names/linearize.h"
#include "impact/resolve/resolver.h"

namespace gitapi::impact {
namespace {

constexpr std::size_t kMostAncestors = 64;

bool is_same_class(const Target& a, const Target& b) {
  return a.is_class() && a.kind == b.kind && a.own == b.own && a.last() == b.last();
}

bool is_property(const Target& target) {
  return target.kind == Target::Kind::kOwnFunction && target.own.as_function().is_property;
}

// Puts the items that methods add to a field into its list or dict.
Targets with_items_inside(Targets values) {
  Targets items;
  for (const Target& value : values) {
    if (value.kind == Target::Kind::kItem) add_targets(items, value.contents());
  }
  std::erase_if(values, [](const Target& value) { return value.kind == Target::Kind::kItem; });
  for (Target& value : values) {
    if (items.empty() || (value.kind != Target::Kind::kSequence && value.kind != Target::Kind::kMapping))
      continue;
    Targets contents = value.contents();
    add_targets(contents, items);
    value.arguments = holder_of(value.kind, std::move(contents)).arguments;
  }
  return values;
}

}  // namespace

const Targets& Resolver::ancestors(const Own& own) {
  const auto [entry, is_new] = ancestors_.try_emplace(&own.as_class());
  Targets& known = entry->second;
  if (!is_new) return known;
  std::vector<Targets> orders;
  Targets direct;
  ++depth_;
  for (const Value value : own.as_class().bases) {
    if (depth_ > kMostIndirections || orders.size() >= kMostAncestors) break;
    const Targets bases = under_own_name(resolve(*own.file, value), false);
    // It is not known which of several it is.
    if (bases.size() > 1) orders.emplace_back(1);
    for (const Target& base : bases) {
      Targets order = base.kind == Target::Kind::kOwnClass ? ancestors(base.own) : Targets{base};
      for (Target& ancestor : order) ancestor.crosses_files |= base.crosses_files;
      if (!order.empty() && base.is_class()) direct.push_back(order.front());
      orders.push_back(std::move(order));
    }
  }
  --depth_;
  Targets found = {{.kind = Target::Kind::kOwnClass, .form = Target::Form::kInstance, .own = own}};
  std::vector<std::span<const Target>> lists(orders.begin(), orders.end());
  lists.emplace_back(direct);
  python::names::merge_orders(std::move(lists), found, is_same_class);
  found.resize(std::min(found.size(), kMostAncestors));
  return known = std::move(found);
}

const std::vector<Own>& Resolver::library_heirs(const Own& own) {
  if (!heirs_) {
    heirs_.emplace();
    std::unordered_map<const ScannedClass*, std::vector<Own>> heirs;
    for (const ProjectFile& file : project_.files()) {
      for (Own heir{&file}; heir.number < file.scan.classes.size(); ++heir.number) {
        if (heir.as_class().bases.size() < 2) continue;
        const Targets& classes = ancestors(heir);
        if (std::ranges::none_of(classes, &Target::ends_in_library)) continue;
        for (const Target& base : classes) {
          if (base.kind == Target::Kind::kOwnClass && base.own != heir)
            heirs[&base.own.as_class()].push_back(heir);
        }
      }
    }
    heirs_ = std::move(heirs);
  }
  static const std::vector<Own> kNoHeirs;
  const auto found = heirs_->find(&own.as_class());
  return found == heirs_->end() ? kNoHeirs : found->second;
}

Targets Resolver::class_member(const Target& target, std::string_view name) {
  const Targets& classes = ancestors(target.own);
  const bool is_super = target.form == Target::Form::kSuper;
  std::optional<Targets> defined = search(target, classes, is_super ? 1 : 0, name);
  Targets members;
  if (defined && !defined->empty() && is_property(defined->front())) {
    if (target.form == Target::Form::kItself) return {Target()};
    return own_result(defined->front().own, defined->front());
  }
  if (target.form == Target::Form::kInstance) members = field(classes, name);
  if (!members.empty()) {
    // What an instance holds hides what the library defines, and adds to what the class declares.
    const auto is_declared = [](const Target& one) {
      return one.form == Target::Form::kInstance || one.arguments != nullptr;
    };
    if (defined && std::ranges::all_of(*defined, is_declared) && !defined->empty() &&
        !defined->front().goes_further && !defined->front().is_bound)
      add_targets(members, std::move(*defined));
    members = with_items_inside(std::move(members));
    return members.empty() ? Targets(1) : members;
  }
  if (defined) return std::move(*defined);
  // A mixin finds the name in a class that it is mixed with.
  for (const Own& heir : std::vector(library_heirs(target.own))) {
    const Targets& mixed = ancestors(heir);
    const auto after = std::ranges::find(mixed, target.own, &Target::own) - mixed.begin() + 1;
    Targets found =
        search(target, mixed, is_super ? static_cast<std::size_t>(after) : 0, name).value_or(Targets());
    std::erase_if(found, [](const Target& one) { return !one.ends_in_library(); });
    for (Target& one : found) one.is_certain = false;
    add_targets(members, std::move(found));
  }
  const bool is_open =
      std::ranges::any_of(classes, [](const Target& one) { return one.kind == Target::Kind::kAnything; });
  if (members.empty()) return is_open || !is_super ? attribute({}, name) : Targets(1);
  return members;
}

// Nothing where no class defines the name, and none is the library's.
std::optional<Targets> Resolver::search(const Target& target, const Targets& classes, std::size_t first,
                                        std::string_view name) {
  std::optional<Targets> lacking;
  bool is_certain = true;
  for (std::size_t at = first; at < classes.size(); ++at) {
    const Target& ancestor = classes[at];
    if (ancestor.kind == Target::Kind::kOwnClass) {
      const Bindings& members = ancestor.own.as_class().members;
      if (const auto found = members.find(name); found != members.end())
        return own_member(target, ancestor, found->second);
    } else if (!ancestor.ends_in_library()) {
      is_certain = false;
    } else {
      Target base = ancestor;
      base.form = target.form;
      base.own = target.own;
      base.is_certain &= is_certain;
      Targets member = {library_member(std::move(base), name)};
      if (!member.front().goes_further) return member;
      if (!lacking) lacking = std::move(member);
    }
  }
  return lacking;
}

Targets Resolver::own_member(const Target& target, const Target& holder, Value value) {
  Targets values = resolve(*holder.own.file, value);
  // Through an instance, a function that a class holds may be given that instance or not.
  if (target.form != Target::Form::kItself)
    std::erase_if(values,
                  [](const Target& one) { return one.ends_in_library() && !one.last()->signature.empty(); });
  return under_own_name(std::move(values), holder.crosses_files);
}

Targets Resolver::field(const Targets& classes, std::string_view name) {
  Targets all;
  for (const Target& ancestor : classes) {
    if (ancestor.kind != Target::Kind::kOwnClass) continue;
    const Bindings& fields = ancestor.own.as_class().fields;
    const auto found = fields.find(name);
    if (found == fields.end() || found->second == kNothing) continue;
    add_targets(all, under_own_name(resolve(*ancestor.own.file, found->second), ancestor.crosses_files));
    if (std::ranges::any_of(all, [](const Target& one) { return one.kind != Target::Kind::kItem; })) break;
  }
  return all;
}

}  // namespace gitapi::impact
