#pragma once

#include <set>
#include <string>
#include <string_view>
#include <unordered_set>

#include "gitapi/model/old_names.h"

namespace gitapi::gate {

// Dotted names, of which each stands for its members too.
class NameSet {
 public:
  void add(std::string_view name);
  bool covers(std::string_view name) const;   // it is one of them, or lies in one
  bool touches(std::string_view name) const;  // or one of them lies in it

 private:
  std::set<std::string, std::less<>> names_;
};

// For a change to what a release had: its users got that, whether or not it was marked as shipped.
inline Stability stability_as_released(const Occurrence& place) {
  return place.unshipped ? Stability::kStable : place.stability;
}

// Whether the gate minds a change in this place, waived or not.
bool is_minded(const Gate& gate, const Finding& finding, const Occurrence& place, bool as_released = true);

// One finding may reach several overloads.
inline const std::string& overload_at(const Finding& finding, const Occurrence& place) {
  return place.edit ? place.edit->overload : finding.overload;
}

// Says in the release's names what a change does to it, so that two comparisons with it agree.
// `param` stands for the finding's.
std::string harm_key(const Finding& finding, const Occurrence& place, const std::string& released_name,
                     const std::string& param);

// Equal for what two comparisons with one head tell alike. It lacks the old value, which they need not share.
std::string subject_key(const Finding& finding, const Occurrence& place);

// What became of a release up to a base of the change.
class SinceRelease {
 public:
  SinceRelease(const Review& review, const Gate& gate);

  const OldNames& names() const { return names_; }
  const Renames& renames() const { return renames_; }

  // Whether the base's symbol is in some way not as it was released.
  bool has_changed(const std::string& symbol) const;
  // Whether the release had it without saying what it held, so that no comparison can show a break.
  bool was_opaque(const std::string& symbol) const { return opaque_.covers(symbol); }

  // Whether the released calls that this edit may break were taken by *args or **kwargs, which the base has
  // dropped. Comparisons with the release show that loss alike, however many of the calls still work.
  bool had_collected(const std::string& symbol, const Edit& edit) const;

  // Whether the base has done this harm already. An empty `surface` stands for any.
  bool has_done(const std::string& surface, const std::string& key, const std::string& released_name) const;

  // These three take the release's name. The surfaces on which the base has ended it:
  std::set<std::string> surfaces_without(std::string_view name, const std::string& overload) const;
  // Whether the base keeps it, and promises less of it.
  bool had_demoted(const std::string& name) const { return demoted_.covers(name); }
  // Whether the base's files no longer tell of it.
  bool had_lost_track(const std::string& surface, const std::string& name) const;

 private:
  void add(const Finding& finding, const Occurrence& place, const Gate& gate);

  OldNames names_;
  Renames renames_;
  NameSet new_;
  NameSet opaque_;
  NameSet demoted_;
  NameSet unrecorded_;
  std::set<std::string> untracked_;  // surfaces
  std::multimap<std::string, std::pair<std::string, std::string>, std::less<>>
      ended_;  // to overload and surface
  std::unordered_set<std::string> changed_;
  std::unordered_set<std::string> lost_varargs_;
  std::unordered_set<std::string> lost_kwargs_;
  std::set<std::pair<std::string, std::string>> harms_;  // surface and key
  std::map<std::string, NameSet> removed_;               // by surface
};

}  // namespace gitapi::gate
