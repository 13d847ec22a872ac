#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/review.h"
#include "impact/judge/api.h"

namespace gitapi::impact {

// A finding, at one of the names that it reaches.
struct Reach {
  const Finding* finding = nullptr;
  const Occurrence* place = nullptr;

  const Edit& edit() const { return place->edit != nullptr ? *place->edit : *finding; }
  const RuleInfo& rule() const { return *finding->rule; }
  // The old name no longer exists.
  bool takes_name() const;
};

// What became of one surface: its breaking and risky findings, by the symbols of the old side.
class Changes {
 public:
  Changes(const std::vector<Finding>& findings, const std::string& surface, const Symbols& before,
          const Api& after);

  const std::string& surface() const { return surface_; }
  const Symbols& before() const { return before_; }
  const ListedSymbol* find_after(std::string_view name) const;

  // As in "tensorflow.compat.v1.log", where another surface still has the symbol. Else it is empty.
  std::string compatible_name(const std::string& symbol) const;

  const Reach* name_taken(const std::string& symbol) const;
  // What the same object is called now. Nothing where it is gone, or where its rename is only a guess.
  std::optional<std::string> new_name(const std::string& symbol) const;
  // What may take the place of a name that is gone, each by its plainest public name.
  const std::vector<std::string>& suggestions(const std::string& symbol, const Reach& taken) const;
  // The findings on the symbol, other than the one that takes its name.
  std::vector<Reach> on(const std::string& symbol) const;
  // All findings on what a module or class holds directly.
  std::vector<Reach> under(const std::string& symbol) const;

  // The last parts of the names that a use must pass through to meet a finding.
  void add_names(NameSet& names) const;

 private:
  // What it was renamed to, or a name that the same object keeps: a public one, and else the plainest.
  std::optional<std::string> successor(const std::string& symbol, const Reach& taken) const;

  std::string surface_;
  const Symbols& before_;
  const Api& after_api_;
  const Symbols* after_;
  mutable std::map<std::string, std::optional<std::string>> successors_;
  mutable std::map<std::string, std::vector<std::string>> suggestions_;
  std::map<std::string, Reach, std::less<>> taken_;
  std::multimap<std::string, Reach, std::less<>> others_;  // by the name that the finding gives
};

// One for each surface of the old side, or for each that it has split into.
std::vector<Changes> changes_by_surface(const std::vector<Finding>& findings, const Api& before,
                                        const Api& after);

}  // namespace gitapi::impact
