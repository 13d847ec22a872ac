#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "gitapi/model/pair.h"
#include "gitapi/model/review.h"

namespace gitapi::rules {

// What the rules may ask about the surface that a pair lies on.
class Context {
 public:
  Context(const Surface& surface, const std::vector<std::string>& keyword_only)
      : surface_(surface), keyword_only_(keyword_only) {}

  const Surface& surface() const { return surface_; }
  bool takes_only_keywords(const std::string& symbol) const;
  // Whether some golden gives this implementation class a public name.
  bool exports(Side side, std::string_view implementation);

 private:
  const Surface& surface_;
  const std::vector<std::string>& keyword_only_;
  std::optional<std::unordered_set<std::string_view>> exported_[2];
};

// These append what changed in a pair: nothing, where it differs only by noise.
void judge(const Pair& pair, Context& context, std::vector<Change>& changes);
void judge(const OpPair& pair, bool goldens_exist, std::vector<Change>& changes);

// Warns of subclasses whose goldens lack a member that their base class has just gained.
std::vector<Diagnostic> find_stale_subclasses(const std::vector<Pair>& pairs, const Surface& surface);

}  // namespace gitapi::rules
