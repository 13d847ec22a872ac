#pragma once

#include <string_view>

#include "gitapi/model/levels.h"

namespace gitapi {

// What a kind is about.
enum class Subject {
  kModule,
  kClass,
  kFunction,
  kMethod,
  kAttribute,
  kField,
  kEnumValue,
  kSymbol,  // any of the above
  kRecord,  // the file that describes a symbol, or a whole surface
  kBase,
  kParam,  // `*args` and `**kwargs` too
  kSignature,
  kDefinition,  // one that no language owns, from which each language's symbols are generated
  kBinding,     // a name that one language gives it
  kInput,
  kOutput,
  kSetting,
};

enum class Event {
  kAdded,
  kRemoved,
  kRenamed,
  kChanged,
  kDeprecated,
  kDefaultChanged,
  kRelaxed,  // it accepts more than it did
  kVisibilityChanged,
};

// In a sentence: "function", "enum value".
std::string_view name_of(Subject subject);
// What reports call the part that tells all definitions, as a name and as a title.
std::string_view definitions_name();
std::string_view definitions_title();

// One kind of finding. Rules, `explain`, the policy, SARIF and the docs all read this.
struct RuleInfo {
  std::string_view kind;
  Subject subject = Subject::kSymbol;
  Event event = Event::kChanged;
  Severity severity = Severity::kRisky;  // the usual one; a rule may find a case milder or worse
  // What happened, with the holes {symbol}, {owner}, {shown}, {from}, {param}, {before}, {after},
  // {signature} and {evidence}, which is the first piece of that.
  std::string_view headline;
  std::string_view impact;       // whom it breaks, as a clause that follows the headline
  std::string_view explanation;  // whole sentences
  std::string_view example_before;
  std::string_view example_after;
  std::string_view advice;  // what those who break should do, as a sentence

  constexpr bool is(Subject about, Event what) const { return subject == about && event == what; }
  constexpr bool is_about_definition() const { return subject >= Subject::kDefinition; }
  constexpr bool is_about_parameters() const {
    return subject == Subject::kParam || subject == Subject::kSignature;
  }
  // A class has several bases and a definition several bindings, which only the value tells apart.
  constexpr bool is_about_one_of_many() const {
    return subject == Subject::kBase || subject == Subject::kBinding;
  }
};

}  // namespace gitapi
