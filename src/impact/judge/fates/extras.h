#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "gitapi/model/review.h"
#include "impact/resolve/api.h"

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

// The findings that a review leaves out and code meets all the same, such as those on private names. Each is
// made once, when a use first needs it.
class Extras {
 public:
  // For a name that `owner`, on the new side, lacks. Nothing where the files cannot tell that.
  std::optional<Reach> removal(const Symbol& gone, const Symbol& owner);
  const std::vector<Reach>& between(const Symbol& before, const Symbol& after);
  // That of a symbol on the new side, whenever it began.
  Reach deprecation(const Symbol& symbol);
  // For a callable that takes other arguments, where its old signature does not show which it took.
  Reach other_arguments(const Symbol& before, const Symbol& after);

 private:
  enum class Question { kRemoval, kBetween, kDeprecation, kOtherArguments };

  Reach add(Edit edit, const Symbol& symbol, Side side);

  std::deque<Finding> findings_;
  std::map<std::tuple<Question, const Symbol*, const Symbol*>, std::vector<Reach>> answers_;
};

}  // namespace gitapi::impact
