#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/review.h"
#include "python/compare/pair/pair.h"
#include "python/compare/rules/public_classes.h"
#include "python/compare/types/fit_memo.h"

namespace gitapi::python::compare {

// Equal for the names of one thing, as far as that is known. Either pointer may be null.
std::string alias_key(const Namespace* own, const Member* member);

bool takes_only_keywords(const std::string& symbol, KeywordOnly patterns);

std::vector<const RuleInfo*> all_kinds();

// What the rules may ask about the surface that a pair lies on.
class Context {
 public:
  Context(const ApiSurface& surface, KeywordOnly patterns,
          const std::function<bool(std::string_view)>& is_private)
      : keyword_only(patterns), is_private_base(is_private), classes(surface), surface_(surface) {}

  const ApiSurface& surface() const { return surface_; }

  const KeywordOnly keyword_only;
  const std::function<bool(std::string_view)>& is_private_base;  // as in Kinship
  PublicClasses classes;
  FitMemo fits;

 private:
  const ApiSurface& surface_;
};

// Appends what changed in a pair: nothing, where it differs only by noise.
void judge(const Pair& pair, Context& context, std::vector<Change>& changes);

// A class that had no public name, and what has become of it.
struct PrivateClass {
  Held before;
  Held after;
};

// Those that may have changed. It also tells the context which classes were renamed, so it comes before
// `judge`.
std::vector<PrivateClass> find_private_classes(const std::vector<Pair>& pairs, Context& context);

// Appends the changes that concern the users of its instances, if the public API gives them any.
void judge_if_handed_out(const PrivateClass& type, Context& context, const Hints& hints,
                         std::vector<Change>& changes);

// Warns of subclasses whose goldens lack a member that their base class has just gained.
std::vector<Diagnostic> find_stale_subclasses(const std::vector<Pair>& pairs, const ApiSurface& surface);

}  // namespace gitapi::python::compare
