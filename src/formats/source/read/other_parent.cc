#include "formats/source/read/other_parent.h"

#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/python/api/operators.h"

namespace gitapi::formats::source {
namespace {

using python::Namespace;
using python::SharedMember;

SharedMember member_at(const python::PlacedMember* placed) {
  return placed != nullptr ? placed->member : nullptr;
}

bool is_same_class(const Namespace& a, const Namespace& b) {
  const auto is_same = [](const python::PlacedMember& x, const python::PlacedMember& y) {
    return is_equal(x.member, y.member);
  };
  return a.lineage == b.lineage && a.traits() == b.traits() &&
         std::ranges::equal(a.members, b.members, is_same);
}

// Follows a dotted name down both sides at once. Whatever is unusual counts as a difference.
class StateComparer {
 public:
  StateComparer(MovingLibrary& parent, const Snapshot& merge) : parent_(parent), merge_(merge) {}

  bool is_same(std::string_view symbol) {
    const std::string_view top = symbol.substr(0, symbol.find('.'));
    return is_same_from_module(std::string(top), symbol.substr(top.size()));
  }

 private:
  // `rest` is empty, or starts with a dot.
  static std::string_view take_part(std::string_view& rest) {
    const std::string_view part = rest.substr(1, rest.find('.', 1) - 1);
    rest.remove_prefix(part.size() + 1);
    return part;
  }

  bool is_same_from_module(const std::string& path, std::string_view rest) {
    const names::ModuleApi* module = merge_.module(path);
    if (module == nullptr || !parent_->has_module(path)) return false;
    if (rest.empty()) return parent_->api_of(path)->space->traits() == module->space->traits();
    const std::string_view name = take_part(rest);
    const std::string below = path + "." + std::string(name);
    const SharedMember member = member_at(module->space->find_reachable(name));
    const bool is_module = merge_.module(below) != nullptr;
    const bool leads_on =
        is_module && !rest.empty() && (member == nullptr || member->kind == python::Member::Kind::kModule);
    if (!leads_on && !is_equal(member, parent_->member_of(path, name))) return false;
    if (is_module) return class_of(member, below) == nullptr && is_same_from_module(below, rest);
    if (parent_->has_module(below) || std::ranges::count(module->space->traits().missing, name) > 0)
      return false;
    return is_same_below(member, below, rest);
  }

  // What lies in the class that a name stands for, if it does.
  bool is_same_below(const SharedMember& named, const std::string& path, std::string_view rest) {
    // Changes to the classes of other branches go by this name too.
    if (named != nullptr && !named->variants().classes.empty()) return false;
    const Namespace* type = class_of(named, path);
    if (type == nullptr) return parent_->class_at(path) == nullptr;
    const std::shared_ptr<const Namespace> other = parent_->class_at(type->path);
    if (other == nullptr) return false;
    if (rest.empty()) return is_same_class(*type, *other);
    const std::string_view name = take_part(rest);
    const SharedMember member = member_at(type->find_reachable(name));
    return is_equal(member, member_at(other->find_reachable(name))) &&
           (!python::is_constructor_name(name) ||
            is_equal(member_at(type->constructor()), member_at(other->constructor()))) &&
           is_same_below(member, type->path + "." + std::string(name), rest);
  }

  // A private class is listed nowhere, and goes by its implementation.
  const Namespace* class_of(const SharedMember& member, const std::string& path) const {
    const bool is_listed = member != nullptr && member->kind == python::Member::Kind::kClass;
    return merge_.defined_class(is_listed ? member->facts().origin : path);
  }

  MovingLibrary& parent_;
  const Snapshot& merge_;
};

}  // namespace

bool OtherParents::has_all(std::span<const std::string> symbols, const SourceTree& parent,
                           const Snapshot& merge, const PythonScope& policy) {
  const std::lock_guard lock(mutex_);
  // It is put back only if nothing throws.
  std::unique_ptr<MovingLibrary> library =
      library_ != nullptr ? std::move(library_) : std::make_unique<MovingLibrary>(policy, false);
  library->move_to(parent);
  StateComparer comparer(*library, merge);
  const bool are_same =
      std::ranges::all_of(symbols, [&](const std::string& symbol) { return comparer.is_same(symbol); });
  library_ = std::move(library);
  return are_same;
}

}  // namespace gitapi::formats::source
