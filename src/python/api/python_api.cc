#include "gitapi/python/api/python_api.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "gitapi/model/text.h"
#include "gitapi/python/api/stability.h"

namespace gitapi::python {
namespace {

// Most comparisons ask a few times, and then a scan costs less than sorting.
template <typename Value>
class LazyIndex {
 public:
  void add(std::string_view key, Value value) { rows_.emplace_back(key, value); }

  std::vector<Value> at(std::string_view key) {
    constexpr int kMostScans = 24;
    if (++asked_ == kMostScans) std::ranges::stable_sort(rows_, {}, &Row::first);
    auto first = rows_.begin();
    auto last = rows_.end();
    if (asked_ >= kMostScans) {
      first = std::ranges::lower_bound(rows_, key, {}, &Row::first);
      last = std::ranges::upper_bound(rows_, key, {}, &Row::first);
    }
    std::vector<Value> found;
    for (; first != last; ++first) {
      if (first->first == key) found.push_back(first->second);
    }
    return found;
  }

 private:
  using Row = std::pair<std::string_view, Value>;
  std::vector<Row> rows_;
  int asked_ = 0;
};

using Handouts = std::unordered_map<std::string_view, std::string>;

// Goes from the public names to the private classes that they give, and on to those that these give.
class HandoutFinder {
 public:
  // Null stands for all private classes.
  HandoutFinder(PythonApi& api, const std::set<std::string_view>* among) : api_(api), among_(among) {}

  Handouts run(const std::vector<Held>& holders) {
    for (const Held& holder : holders) visit(*holder, {});
    for (; !pending_.empty(); pending_.pop_front()) {
      const std::string giver = found_.at(pending_.front()->implementation());
      visit(*pending_.front(), giver);
    }
    return std::move(found_);
  }

 private:
  void visit(const Namespace& space, const std::string& giver) {
    for (const PlacedMember& placed : space.members) {
      const Member& member = *placed.member;
      if (member.facts().foreign) continue;
      const auto note = [&](std::string_view name) {
        const Held type = private_class(name);
        if (!type) return;
        const std::string by = giver.empty() ? space.path + "." + member.name : giver;
        const auto [entry, is_new] = found_.try_emplace(type->implementation(), by);
        if (is_new) pending_.push_back(type);
        if (stability_of_symbol(by, {}) > stability_of_symbol(entry->second, {})) entry->second = by;
      };
      for_each_given_class(member, note);
    }
  }

  Held private_class(std::string_view name) {
    if (among_ != nullptr ? !among_->contains(name) : parent_of(name).empty()) return {};
    const auto [entry, is_new] = classes_.try_emplace(name);
    if (is_new && api_.public_classes(name).empty()) entry->second = api_.find_class(name);
    return entry->second;
  }

  PythonApi& api_;
  const std::set<std::string_view>* among_;
  std::unordered_map<std::string_view, Held> classes_;
  std::deque<Held> pending_;
  Handouts found_;
};

}  // namespace

struct PythonApi::Indexes {
  std::optional<LazyIndex<std::pair<const Namespace*, const Member*>>> origins;
  std::optional<LazyIndex<Held>> implementations;
  std::optional<Handouts> handouts;
};

PythonApi::PythonApi() : indexes_(std::make_unique<Indexes>()) {}
PythonApi::PythonApi(PythonApi&&) noexcept = default;
PythonApi::~PythonApi() = default;

std::optional<BodyEvidence> PythonApi::body_of(const Member& /*callable*/) { return std::nullopt; }
std::optional<ValueEvidence> PythonApi::value_of(const Member& /*constant*/) { return std::nullopt; }

Held PythonApi::find_public(std::string_view path) {
  const Held held = find(path);
  return held && held->unlisted ? Held{} : held;
}

std::vector<std::string> PythonApi::names_of(std::string_view origin) {
  auto& index = indexes_->origins;
  if (!index) {
    index.emplace();
    for (const Held& module : modules()) {
      for (const PlacedMember& placed : module->members)
        index->add(placed.member->facts().origin, {module.space, placed.member.get()});
    }
  }
  std::vector<std::string> names;
  for (const auto& [module, member] : index->at(origin)) names.push_back(module->path + "." + member->name);
  return names;
}

std::vector<Held> PythonApi::public_classes(std::string_view implementation) {
  auto& index = indexes_->implementations;
  if (!index) {
    index.emplace();
    for (const Held& type : classes()) index->add(type->implementation(), type);
  }
  return index->at(implementation);
}

Held PythonApi::find_class(std::string_view implementation) {
  if (parent_of(implementation).empty()) return {};
  if (const Held held = find(implementation); held && held->implementation() == implementation) return held;
  const std::vector<Held> names = public_classes(implementation);
  return names.empty() ? Held{} : names.front();
}

std::string PythonApi::handed_out_by(std::string_view implementation) {
  auto& index = indexes_->handouts;
  if (!index) {
    std::vector<Held> holders = modules();
    holders.insert(holders.end(), classes().begin(), classes().end());
    index = HandoutFinder(*this, nullptr).run(holders);
  }
  const auto found = index->find(implementation);
  return found != index->end() ? found->second : std::string();
}

std::string PythonApi::giver_of(std::string_view implementation, const std::vector<Held>& holders,
                                const std::set<std::string_view>& among) {
  return HandoutFinder(*this, &among).run(holders)[implementation];
}

}  // namespace gitapi::python
