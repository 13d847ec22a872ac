#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/python/pair/pair.h"
#include "formats/python/rules/public_classes.h"
#include "gitapi/model/review.h"

namespace gitapi::formats::python {

// Equal for the names of one thing, as far as a golden can tell. Either pointer may be null.
std::string alias_key(const Golden* own, const Member* member);

bool takes_only_keywords(const std::string& symbol, KeywordOnly patterns);

std::vector<const RuleInfo*> python_kinds();

// What the rules may ask about the surface that a pair lies on.
class Context {
 public:
  Context(const GoldenSurface& surface, KeywordOnly patterns,
          const std::function<bool(std::string_view)>& is_private)
      : keyword_only(patterns), is_private_base(is_private), classes(surface), surface_(surface) {}

  const GoldenSurface& surface() const { return surface_; }

  const KeywordOnly keyword_only;
  const std::function<bool(std::string_view)>& is_private_base;  // as in Kinship
  PublicClasses classes;

 private:
  const GoldenSurface& surface_;
};

// Appends what changed in a pair: nothing, where it differs only by noise.
void judge(const Pair& pair, Context& context, std::vector<Change>& changes);

// Warns of subclasses whose goldens lack a member that their base class has just gained.
std::vector<Diagnostic> find_stale_subclasses(const std::vector<Pair>& pairs, const GoldenSurface& surface);

}  // namespace gitapi::formats::python
