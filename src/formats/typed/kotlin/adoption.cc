#include "formats/typed/kotlin/adoption.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "formats/typed/rules/kinds.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {
namespace {

// More edits than this to overloads of one name and length are not searched, which would take quadratic time.
constexpr std::size_t kMostNamesakeEdits = 256;

// A JVM dump erases the rest.
std::string_view erased(std::string_view type) {
  if (type.starts_with("Function") || type.substr(0, type.find('<')).find('(') != type.npos)
    return "Function";
  type = last_part(last_part(type.substr(0, type.find_first_of("<?!")), ' '));
  return type.starts_with("Mutable") ? type.substr(7) : type;
}

int shared_types(const SpelledSignature& a, const SpelledSignature& b) {
  int shared = 0;
  for (std::size_t i = 0; i < std::min(a.params().size(), b.params().size()); ++i)
    shared += static_cast<int>(erased(a.params()[i].type) == erased(b.params()[i].type));
  return shared;
}

bool is_same_edit(const Edit& known, const Edit& edit) {
  if (known.severity != edit.severity) return false;
  // An overload that comes beside a hidden one is a new parameter in a JVM dump.
  if (known.rule != edit.rule)
    return edit.severity == Severity::kCompatible && known.rule->event == edit.rule->event &&
           edit.rule->event == Event::kAdded && edit.rule->subject != Subject::kBase &&
           known.rule->subject != Subject::kBase;
  if (edit.rule->subject == Subject::kBase || edit.rule == &kModifierChanged) {
    const auto value = [](const Edit& each) {
      return std::string(last_part(each.after.value_or(each.before.value_or(""))));
    };
    return value(known) == value(edit) && known.param == edit.param;
  }
  // A dump has positions where metalava has names.
  return known.param == edit.param || known.param.empty() ||
         known.param.starts_with('#') != edit.param.starts_with('#');
}

using Overload = std::pair<std::string_view, std::string>;
using Partners = std::map<Overload, std::string>;

// The module, which an identity starts with, and the new supertype's plain name.
std::string harmless_base_of(const Change& change) {
  if (change.edit.rule != &kBaseAdded || change.edit.severity != Severity::kCompatible) return {};
  const std::string& identity = change.kinship.alias_key;
  return identity.substr(0, identity.find(' ') + 1).append(last_part(change.edit.after.value_or("")));
}

class Adopter {
 public:
  explicit Adopter(std::span<Change> earlier) {
    for (Change& change : earlier) {
      if (change.kinship.alias_key.empty()) continue;
      std::vector<Change*>& namesakes = known_[change.kinship.alias_key];
      if (namesakes.size() < kMostNamesakeEdits) namesakes.push_back(&change);
      if (const std::string base = harmless_base_of(change); !base.empty())
        by_new_base_[base].push_back(&change);
    }
  }

  void run(std::span<Change> changes) {
    struct Option {
      int likeness;
      Change* change;
      Change* known;
    };
    std::vector<Option> options;
    for (Change& change : changes) {
      const auto namesakes = known_.find(change.kinship.alias_key);
      if (namesakes == known_.end()) continue;
      for (Change* known : namesakes->second) {
        const int types = shared_types(known->edit.signature_before, change.edit.signature_before) +
                          shared_types(known->edit.signature_after, change.edit.signature_after);
        const int likeness = 4 * types + 2 * static_cast<int>(is_same_edit(known->edit, change.edit)) +
                             static_cast<int>(!known->kinship.derived);
        options.push_back({likeness, &change, known});
      }
    }
    std::ranges::stable_sort(options, std::ranges::greater(), &Option::likeness);
    // One overload of each file goes with one of the other, so that no fingerprint covers two breaks.
    Partners partners[2];
    std::map<Change*, Change*> matches;
    for (const auto& [likeness, change, known] : options) {
      const Overload own{known->kinship.alias_key, change->edit.overload};
      const Overload theirs{known->kinship.alias_key, known->edit.overload};
      const auto is_free = [](const auto& taken, const Overload& one, const Overload& other) {
        const auto partner = taken.find(one);
        return partner == taken.end() || partner->second == other.second;
      };
      if (!is_free(partners[0], own, theirs) || !is_free(partners[1], theirs, own)) continue;
      partners[0].emplace(own, theirs.second);
      partners[1].emplace(theirs, own.second);
      matches.emplace(change, known);
    }
    for (const auto& [change, known] : matches)
      is_same_edit(known->edit, change->edit) ? adopt(*known, *change) : relate(*known, *change);
    for (Change& change : changes) {
      if (!matches.contains(&change)) adopt_through_alias(change, partners[1]);
    }
  }

 private:
  // All that will fold with it, of which any may lead.
  std::vector<Change*> peers_of(const Change& known) {
    std::vector<Change*> peers = known_.at(known.kinship.alias_key);
    std::erase_if(peers, [&](const Change* other) {
      return other->edit.rule != known.edit.rule || other->edit.overload != known.edit.overload ||
             other->edit.param != known.edit.param;
    });
    return peers;
  }

  void adopt(Change& known, Change& change) {
    std::vector<std::string> targets = change.edit.targets;
    const Affects affects = change.edit.affects;
    if (!targets.empty() && change.edit.severity > Severity::kCompatible) {
      targets.insert(targets.begin(), "jvm");
      for (Change* peer : peers_of(known)) peer->edit.targets = targets;
    }
    // The gate finds an overload in each file's listing by that file's own key.
    const RareText overload = change.edit.overload;
    change.edit = known.edit;
    change.edit.overload = known.kinship.cause.empty() ? known.edit.overload : overload;
    change.edit.affects = affects;
    change.kinship.cause = known.kinship.cause;
    change.kinship.group = known.kinship.group;
    change.kinship.derived = change.kinship.adopted = true;
  }

  // An `expect class` may be another class on the JVM. Nothing breaks here, so a wrong guess hides nothing.
  void adopt_through_alias(Change& change, const Partners& taken) {
    const auto same = by_new_base_.find(harmless_base_of(change));
    if (same == by_new_base_.end() || same->second.size() > 1) return;
    Change& known = *same->second[0];
    if (taken.contains({known.kinship.alias_key, known.edit.overload})) return;
    known.kinship.cause = same->first;
    adopt(known, change);
  }

  void relate(Change& known, Change& change) {
    if (known.kinship.group.empty()) {
      const std::string group = change.kinship.group.empty() ? known.kinship.alias_key + known.edit.overload
                                                             : change.kinship.group.get();
      for (Change* peer : peers_of(known)) peer->kinship.group = group;
    }
    change.kinship.group = known.kinship.group;
    change.kinship.derived = true;
  }

  std::unordered_map<std::string_view, std::vector<Change*>> known_;
  std::map<std::string, std::vector<Change*>> by_new_base_;
};

}  // namespace

void adopt_findings(std::span<Change> earlier, std::span<Change> changes) {
  if (!earlier.empty() && !changes.empty()) Adopter(earlier).run(changes);
}

}  // namespace gitapi::formats::typed::kotlin
