#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "impact/judge/fates/extras.h"
#include "impact/uses/scan.h"

namespace gitapi::impact {

// What became of one surface: its breaking and risky findings, by the symbols of the old side.
class Changes {
 public:
  // What became of one symbol.
  struct Fate {
    std::optional<Reach> taken;           // its name is gone
    std::optional<std::string> new_name;  // of the same object; nothing where it is gone, or that is a guess
    const Symbol* now = nullptr;          // under that name
    std::vector<Reach> others;
  };

  // What became of the members of one name, in all classes.
  struct ChangedMembers {
    const Finding* loss = nullptr;           // by which one went, alone or with its class
    std::vector<const Symbol*> taken;        // those that a class has lost for certain
    std::vector<const Symbol*> called_anew;  // methods that some old calls no longer fit
  };

  Changes(const std::vector<Finding>& findings, const std::string& surface, const Symbols& before,
          const Api& after);

  const std::string& surface() const { return surface_; }
  const Symbols& before() const { return before_; }
  const Symbols* after() const { return after_; }
  const Symbol* find_after(std::string_view name) const;
  Extras& extras() const { return extras_; }

  const Fate& of(const Symbol& symbol) const;
  // What may take the place of a name that is gone, each by its plainest public name.
  std::vector<std::string> suggestions(const Symbol& symbol) const;
  // The same name on another surface, and how code writes that: "tensorflow.compat.v1.log".
  std::pair<const Symbol*, std::string> kept_elsewhere(const Symbol& symbol) const;
  // All findings on what a module or class holds directly.
  const std::vector<Reach>& under(const Symbol& symbol) const;
  // The classes that lost a base.
  const std::vector<Reach>& lost_bases() const { return lost_bases_; }
  // By their last names.
  const std::map<std::string, ChangedMembers, std::less<>>& changed_members() const {
    return changed_members_;
  }

 private:
  Fate fate_of(const Symbol& symbol) const;
  std::optional<Reach> name_taken(const Symbol& symbol, const std::optional<std::string>& name_now) const;
  const Symbol* successor(const Symbol& gone, const Reach& taken) const;
  std::vector<Reach> findings_on(const Symbol& symbol, const std::string& name) const;
  void note_lost_members(const std::string& name, const Reach& taken);
  void note_changed_method(const Reach& reach);

  std::string surface_;
  const Symbols& before_;
  const Api& after_api_;
  const Symbols* after_;
  std::map<std::string, Reach, std::less<>> taken_;
  std::multimap<std::string, Reach, std::less<>> others_;  // by the name that the finding gives
  std::vector<Reach> lost_bases_;
  std::map<std::string, ChangedMembers, std::less<>> changed_members_;
  mutable Extras extras_;
  mutable std::unordered_map<const Symbol*, Fate> fates_;
  mutable std::unordered_map<const Symbol*, std::vector<Reach>> under_;
};

// One for each surface of the old side, or for each that it has split into.
std::deque<Changes> changes_by_surface(const std::vector<Finding>& findings, const Api& before,
                                       const Api& after);

}  // namespace gitapi::impact
