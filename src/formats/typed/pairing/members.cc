#include "formats/typed/pairing/members.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

// Every two overloads are aligned, so past this many pairs of parameters they stay removals and additions.
constexpr std::size_t kMostParameterPairs = 2'000'000;

struct Distance {
  int edits = 0;
  int same = 0;
};

Distance distance_of(const MemberPair& pair, const TypeRenames& renames) {
  const Member& before = *pair.before.member;
  const Member& after = *pair.after.member;
  Distance distance;
  for (std::size_t i = 0; i < before.params.size(); ++i) {
    const int next = pair.alignment.successor[i];
    const Param* param = next == match::Alignment::kGone ? nullptr : &after.params[next];
    const bool same = param != nullptr && renames.applied_to(before.params[i].type.key) == param->type.key;
    // Parameters are added far more often than they are removed or retyped.
    distance.edits +=
        !same ? 3 : static_cast<int>(pair.alignment.moved[i] || before.params[i].name != param->name);
    distance.same += static_cast<int>(same);
  }
  distance.edits +=
      2 * static_cast<int>(std::ranges::count(pair.alignment.predecessor, match::Alignment::kGone));
  distance.edits += renames.applied_to(before.result.key) != after.result.key ? 3 : 0;
  distance.edits += ((before.traits ^ after.traits) & (kHidden | kStatic | kSuspend)) != 0 ? 4 : 0;
  return distance;
}

std::size_t weight_of(const std::vector<Version>& versions) {
  std::size_t weight = 0;
  for (const Version& version : versions) weight += version.member->params.size() + 4;
  return weight;
}

bool becomes_hidden(const MemberPair& pair) {
  return !pair.before.member->is(kHidden) && pair.after.member->is(kHidden);
}

// A hidden overload is superseded by one that only takes more, or only returns another type.
bool supersedes(const MemberPair& pair, const TypeRenames& renames) {
  return !pair.after.member->is(kHidden) &&
         distance_of(pair, renames).same == static_cast<int>(pair.before.member->params.size());
}

struct Overloads {
  std::vector<Version> gone;
  std::vector<Version> come;
  std::vector<Version> hidden;
};

template <typename Key>
std::map<Key, Overloads> take_overloads(MemberDiff& diff, Key (*key_of)(const Member&)) {
  std::map<Key, Overloads> sets;
  for (const Version& version : std::exchange(diff.gone, {}))
    sets[key_of(*version.member)].gone.push_back(version);
  for (const Version& version : std::exchange(diff.come, {}))
    sets[key_of(*version.member)].come.push_back(version);
  return sets;
}

void put_back(const Overloads& overloads, MemberDiff& diff) {
  diff.gone.insert(diff.gone.end(), overloads.gone.begin(), overloads.gone.end());
  diff.come.insert(diff.come.end(), overloads.come.begin(), overloads.come.end());
}

// A .NET constructor repeats the name of its type, which may have changed.
std::pair<std::string_view, bool> overload_set_of(const Member& member) {
  const bool by_name = !member.key.starts_with("<init>");
  return {by_name ? std::string_view(member.name) : "",
          member.is_setter && member.name == member.source_name};
}

// The field `Default` becomes the getter `getDefault`.
std::pair<std::string, const Member*> attribute_of(const Member& member) {
  const bool is_read = member.is_attribute() && !member.is_setter && member.params.empty();
  return {lower_case(member.source_name), is_read ? nullptr : &member};
}

void pair_superseded(Overloads& overloads, MemberDiff& diff, std::set<const Member*>& superseded) {
  for (MemberPair& pair : take_nearest(overloads.hidden, overloads.come, *diff.types->renames)) {
    if (supersedes(pair, *diff.types->renames)) {
      pair.relation = MemberPair::Relation::kSuperseded;
      superseded.insert(pair.before.member);
      diff.pairs.push_back(std::move(pair));
    } else {
      overloads.come.push_back(pair.after);
    }
  }
}

// An entry point looks like a member where the member that it serves is not listed.
bool is_entry_point_of(const Type& type, const Member& member) {
  return !member.doubt.empty() && std::ranges::any_of(type.entry_points, [&](const EntryPoint& entry) {
    return entry.served.text == member.text;
  });
}

}  // namespace

std::vector<MemberPair> take_nearest(std::vector<Version>& gone, std::vector<Version>& come,
                                     const TypeRenames& renames) {
  if (weight_of(gone) * weight_of(come) > kMostParameterPairs) return {};
  std::vector<std::pair<int, MemberPair>> options;
  for (const Version& before : gone) {
    for (const Version& after : come) {
      MemberPair pair{{before, after}};
      pair.alignment = align_parameters(*before.member, *after.member, renames);
      const Distance distance = distance_of(pair, renames);
      const std::size_t fewer = std::min(before.member->params.size(), after.member->params.size());
      const bool is_related = (gone.size() == 1 && come.size() == 1) || distance.edits <= 3 ||
                              2 * static_cast<std::size_t>(distance.same) >= fewer;
      if (is_related) options.emplace_back(distance.edits, std::move(pair));
    }
  }
  std::ranges::stable_sort(options, {}, &std::pair<int, MemberPair>::first);
  std::vector<MemberPair> pairs;
  std::set<const Member*> taken;
  for (auto& [edits, pair] : options) {
    if (taken.contains(pair.before.member) || taken.contains(pair.after.member)) continue;
    taken.insert({pair.before.member, pair.after.member});
    pairs.push_back(std::move(pair));
  }
  for (auto* versions : {&gone, &come}) {
    std::erase_if(*versions, [&](const Version& version) { return taken.contains(version.member); });
  }
  return pairs;
}

MemberDiff pair_same_members(const TypePair& types) {
  MemberDiff diff{&types};
  const Type none;
  const Type& before = types.before ? *types.before.type : none;
  const Type& after = types.after ? *types.after.type : none;
  std::vector<bool> kept(before.members.size());
  std::vector<bool> taken(after.members.size());
  // Overloads that differ only in nullability share a key, so equal lines find each other first.
  for (const bool same_text : {true, false}) {
    for (std::size_t from = 0; from < kept.size(); ++from) {
      if (kept[from]) continue;
      const Member& member = before.members[from];
      const Member* first =
          same_text ? after.find(member.key) : after.find(types.renames->applied_to(member.key));
      if (first == nullptr) continue;
      for (auto to = static_cast<std::size_t>(first - after.members.data());
           to < taken.size() && after.members[to].key == first->key; ++to) {
        const Member& other = after.members[to];
        if (taken[to] || (same_text && other.text != member.text)) continue;
        kept[from] = taken[to] = true;
        if (!same_text || member.traits != other.traits || member.status != other.status ||
            member.annotations != other.annotations) {
          diff.pairs.push_back({{types.before.with(member), types.after.with(other)}});
          diff.pairs.back().alignment = align_parameters(member, other, *types.renames);
        }
        break;
      }
    }
  }
  for (std::size_t from = 0; from < kept.size(); ++from) {
    if (kept[from] || lists(types.target->keeps, before, before.members[from]) ||
        is_entry_point_of(after, before.members[from]))
      continue;
    diff.gone.push_back(types.before.with(before.members[from]));
  }
  for (std::size_t to = 0; to < taken.size(); ++to) {
    if (!taken[to] && !types.is_merged && !is_entry_point_of(before, after.members[to]))
      diff.come.push_back(types.after.with(after.members[to]));
  }
  return diff;
}

void pair_overloads(MemberDiff& diff) {
  const TypeRenames& renames = *diff.types->renames;
  auto by_name = take_overloads(diff, overload_set_of);
  for (const MemberPair& pair : diff.pairs) {
    if (becomes_hidden(pair)) by_name[overload_set_of(*pair.before.member)].hidden.push_back(pair.before);
  }
  std::set<const Member*> superseded;
  for (auto& [name, overloads] : by_name) {
    std::ranges::move(take_nearest(overloads.gone, overloads.come, renames), std::back_inserter(diff.pairs));
    pair_superseded(overloads, diff, superseded);
    put_back(overloads, diff);
  }
  for (MemberPair& pair : diff.pairs) {
    pair.has_successor =
        pair.relation == MemberPair::Relation::kKept && superseded.contains(pair.before.member);
  }

  for (auto& [name, overloads] : take_overloads(diff, attribute_of)) {
    const bool swaps = overloads.gone.size() == 1 && overloads.come.size() == 1 &&
                       overloads.gone[0].member->sort != overloads.come[0].member->sort;
    if (swaps) {
      diff.pairs.push_back({{overloads.gone[0], overloads.come[0]}});
    } else {
      put_back(overloads, diff);
    }
  }
  // Members lie in the order of their keys, so this order does not depend on addresses.
  for (auto* versions : {&diff.gone, &diff.come}) std::ranges::sort(*versions, {}, &Version::member);
}

}  // namespace gitapi::formats::typed
