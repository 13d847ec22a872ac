#include "record/join/goldens.h"

#include <algorithm>
#include <deque>
#include <tuple>

#include "gitapi/formats/golden/file_name.h"
#include "gitapi/formats/golden/recording.h"
#include "gitapi/model/text.h"
#include "record/join/members.h"

namespace gitapi::record {
namespace {

using python::Facts;
using python::Member;
using python::Namespace;

std::string path_in(const std::string& owner, const std::string& name) { return owner + "." + name; }

// A module or a class, as both readers have it. Either may lack it.
struct Owner {
  const Namespace* live = nullptr;
  const Namespace* source = nullptr;
  JoinedMembers members;
  std::string home;  // the plainest path at which it has a golden

  const std::vector<std::string>& lineage() const { return (live != nullptr ? live : source)->lineage; }
};

struct PlacedClass {
  Owner* owner = nullptr;
  bool unlisted = false;
};

class Joiner {
 public:
  Joiner(const Live& live, python::PythonApi& source) : live_(live), source_(source) {}

  Files goldens() {
    for (const auto& [path, module] : live_.modules) add_module(path, &module, source_.find(path).space);
    place_named_classes();
    for (const auto& [path, module] : modules_) to_search_.push_back(&module);
    for (; !to_search_.empty(); to_search_.pop_front()) place_classes_behind(*to_search_.front());
    Files files;
    for (const auto& [path, placed] : placed_) write(path, *placed.owner, placed.unlisted, files);
    for (const auto& [path, module] : modules_) {
      if (!placed_.contains(path)) write(path, module, false, files);
    }
    return files;
  }

 private:
  void add_module(const std::string& path, const Namespace* live, const Namespace* source) {
    const Owner& module = modules_[path] = {live, source, join_members(live, source)};
    // Only the source knows that `from . import _impl as impl` exports a private module.
    for (const auto& [name, joined] : module.members) {
      const std::string inner = path_in(path, name);
      if (joined.member.kind != Member::Kind::kModule || joined.member.facts().unlisted ||
          !joined.record.empty() || live_.modules.contains(inner) || modules_.contains(inner)) {
        continue;
      }
      if (const python::Held held = source_.find_public(inner)) add_module(inner, nullptr, held.space);
    }
  }

  Owner* class_of(const std::string& record, const Namespace* source) {
    const auto found = live_.classes.find(record);
    const Namespace* live = found != live_.classes.end() ? &found->second : nullptr;
    if (live != nullptr && source == nullptr) source = source_.find_class(live->implementation()).space;
    if (live == nullptr && source == nullptr) return nullptr;
    const auto [entry, is_new] = classes_.try_emplace(live != nullptr ? record : source->lineage.front());
    if (is_new) {
      entry->second = {live, source, join_members(live, source)};
      to_search_.push_back(&entry->second);
    }
    return &entry->second;
  }

  Owner* class_behind(const std::string& path, const JoinedMember& joined) {
    const std::string& see = joined.member.facts().see;
    const python::Held held = source_.find(see.empty() || see == joined.record ? path : see);
    return class_of(joined.record, held && held->body == Namespace::Body::kClass ? held.space : nullptr);
  }

  void place_named_classes() {
    std::vector<std::pair<std::string, const JoinedMember*>> names;
    for (const auto& [path, module] : modules_) {
      for (const auto& [name, joined] : module.members) {
        if (joined.member.kind == Member::Kind::kClass) names.emplace_back(path_in(path, name), &joined);
      }
    }
    std::ranges::sort(names, [](const auto& a, const auto& b) {
      const bool a_unlisted = a.second->member.facts().unlisted;
      return a_unlisted != b.second->member.facts().unlisted ? !a_unlisted
                                                             : is_plainer_name(a.first, b.first);
    });
    for (const auto& [path, joined] : names) {
      const Facts& facts = joined->member.facts();
      if (facts.foreign && (facts.unlisted || modules_.contains(path))) continue;
      // A class that is foreign, or can only be reached, has one golden for the day that it became so.
      const bool unlisted = facts.unlisted || facts.foreign;
      Owner* owner = class_behind(path, *joined);
      if (owner != nullptr && (!unlisted || owner->home.empty())) place(path, *owner, unlisted, {});
    }
  }

  void place(const std::string& path, Owner& owner, bool unlisted, std::vector<const Owner*> outer) {
    placed_[path] = {&owner, unlisted};
    implementations_.insert(owner.lineage().front());
    if (owner.home.empty()) owner.home = path;
    outer.push_back(&owner);
    for (const auto& [name, joined] : owner.members) {
      if (joined.member.kind != Member::Kind::kClass || joined.member.facts().foreign) continue;
      Owner* inner = class_behind(path_in(path, name), joined);
      if (inner == nullptr || std::ranges::count(outer, inner) != 0) continue;
      // An attribute that happens to hold a class is no name of it.
      if (last_part(inner->lineage().front()) == name && is_nested(*inner))
        place(path_in(path, name), *inner, unlisted, outer);
    }
  }

  bool is_nested(const Owner& owner) {
    const std::string_view parent = parent_of(owner.lineage().front());
    const python::Held held = source_.find(parent);
    return held ? held->body == Namespace::Body::kClass : implementations_.contains(parent);
  }

  // The private classes that its public values hold, or that its annotations name.
  void place_classes_behind(const Owner& owner) {
    for (const auto& [name, joined] : owner.members) {
      if (joined.member.facts().unlisted) continue;
      if (joined.member.kind == Member::Kind::kAttribute) place_private(class_of(joined.record, nullptr));
      const python::Typing& typing = joined.member.typing();
      place_types({typing.value, typing.inferred});
      place_types(typing.call);
      for (const python::Overload& overload : typing.overloads) place_types(overload.annotations);
      for (const std::string& type : joined.member.variants().classes)
        place_types({python::make_type(python::Type::Kind::kClass, type)});
    }
  }

  void place_types(const python::Annotations& annotations) {
    place_types({annotations.result});
    for (const auto& [name, type] : annotations.params) place_types({type});
  }

  void place_types(const std::vector<python::SharedType>& types) {
    for (const python::SharedType& type : types) {
      if (type == nullptr) continue;
      place_types(type->arguments);
      if (type->kind == python::Type::Kind::kClass && implementations_.insert(type->name).second)
        place_private(class_of("", source_.find_class(type->name).space));
    }
  }

  void place_private(Owner* owner) {
    if (owner == nullptr || !owner->home.empty()) return;
    const std::string& path = owner->lineage().front();
    const bool has_name = path.find('<') == std::string::npos;
    if (has_name && !placed_.contains(path) && !modules_.contains(path)) place(path, *owner, true, {});
  }

  // Where the golden of what a member leads to lies, if not under the member's own name.
  std::string see_of(const std::string& path, const JoinedMember& joined) {
    const Member& member = joined.member;
    if (member.kind == Member::Kind::kModule) return joined.record == path ? "" : joined.record;
    if (member.kind != Member::Kind::kClass && member.form != Member::Form::kTypeAlias) return {};
    const Owner* owner =
        member.facts().foreign ? class_of(joined.record, nullptr) : class_behind(path, joined);
    const auto here = placed_.find(path);
    return owner == nullptr || (here != placed_.end() && here->second.owner == owner) ? "" : owner->home;
  }

  void add_members(const Owner& owner, bool as_static, Namespace& space) {
    std::vector<python::PlacedMember> added;
    for (const auto& [name, joined] : owner.members) {
      if (space.find_reachable(name) != nullptr) continue;
      Member member = joined.member;
      Facts facts = member.facts();
      const std::string path = path_in(space.path, name);
      facts.see = see_of(path, joined);
      if (member.kind == Member::Kind::kCallable && owner.lineage().empty())
        facts.binding = as_static ? python::Binding::kStatic : python::Binding::kUnknown;
      // The number of the interpreter's record would change with every new class.
      const bool has_no_origin =
          !owner.lineage().empty() && owner.live != nullptr && parent_of(facts.origin) == owner.live->path;
      if (has_no_origin || (facts.foreign && facts.unlisted)) facts.origin.clear();
      // Only a class with no golden carries its constructor.
      if (member.kind == Member::Kind::kClass && (!facts.see.empty() || placed_.contains(path)))
        member.signature = {};
      member.set_facts(std::move(facts));
      added.push_back({std::make_shared<const Member>(std::move(member))});
    }
    std::ranges::move(added, std::back_inserter(space.members));
    sort_members(space);
  }

  void write(const std::string& path, const Owner& owner, bool unlisted, Files& files) {
    const bool is_class = !owner.lineage().empty() && placed_.contains(path);
    Namespace space{.path = path,
                    .body = is_class ? Namespace::Body::kClass : Namespace::Body::kModule,
                    .known = owner.source != nullptr ? python::kAllKnown : python::kKnownByImport,
                    .unlisted = unlisted,
                    .lineage = owner.lineage()};
    add_members(owner, false, space);
    // A class that hides a module of the same name stands for both.
    if (const auto hidden = modules_.find(path); is_class && hidden != modules_.end())
      add_members(hidden->second, true, space);
    set_unlisted_apart(space);
    space.more = python::Boxed(traits_of(path, owner, is_class));
    files[formats::golden::golden_file_name(path)] = formats::golden::write_recording(space);
  }

  // The interpreter settles what the source leaves open, but for names that are made on demand.
  python::Traits traits_of(const std::string& path, const Owner& owner, bool is_class) const {
    python::Traits traits = owner.source != nullptr ? owner.source->traits() : python::Traits();
    if (owner.live == nullptr) return traits;
    traits.unknown_base = false;
    if (!is_class) traits.open = traits.open_hook && live_.hooked.contains(path);
    traits.indirect_bases = owner.live->traits().indirect_bases;
    std::erase_if(traits.missing, [&](const std::string& name) { return owner.members.contains(name); });
    return traits;
  }

  const Live& live_;
  python::PythonApi& source_;
  std::map<std::string, Owner> modules_;
  std::map<std::string, Owner> classes_;  // by the interpreter's record, or else by implementation
  std::map<std::string, PlacedClass> placed_;
  std::set<std::string, std::less<>> implementations_;  // those that are placed, or were looked for
  std::deque<const Owner*> to_search_;
};

}  // namespace

Files joined_goldens(const Live& live, python::PythonApi& source) { return Joiner(live, source).goldens(); }

}  // namespace gitapi::record
