#include "gitapi/rules/catalogue.h"

#include <algorithm>

#include "rules/subjects.h"

namespace gitapi::rules {

const RuleInfo kUnclassified{"unclassified",
                             Severity::kRisky,
                             "{symbol} changed in a way that no rule names: {before} became {after}",
                             "read the diff to judge it",
                             "A real difference that no other kind describes: a field that gitapi does not "
                             "know, an argspec that is not valid "
                             "Python, or the options of a proto message.",
                             "member_method { name: \"run\" }",
                             "member_method { name: \"run\" thread_safe: true }"};

const std::vector<const RuleInfo*>& catalogue() {
  static const Kinds kinds = [] {
    Kinds all;
    for (const Kinds& subject :
         {symbol_kinds(), base_kinds(), param_kinds(), field_kinds(), op_kinds(), endpoint_kinds(),
          op_argument_kinds(), op_attr_kinds(), Kinds{&kUnclassified}}) {
      all.insert(all.end(), subject.begin(), subject.end());
    }
    return all;
  }();
  return kinds;
}

const RuleInfo* find_rule(std::string_view kind) {
  const auto found = std::ranges::find(catalogue(), kind, &RuleInfo::kind);
  return found == catalogue().end() ? nullptr : *found;
}

}  // namespace gitapi::rules
