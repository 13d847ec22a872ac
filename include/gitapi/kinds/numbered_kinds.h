#pragma once

#include "gitapi/model/rule_info.h"

// The kinds of change to a member that has a number.
namespace gitapi {

using enum Severity;

struct NumberedKinds {
  RuleInfo added;
  RuleInfo removed;
  RuleInfo renamed;
  RuleInfo changed;
};

inline constexpr NumberedKinds kField{
    {"field.added", Subject::kField, Event::kAdded, kCompatible, "new field {symbol}", "",
     "A proto message has a new field. It breaks where it is `required`. In a golden that records the "
     "generated class, `X_FIELD_NUMBER` stands "
     "for field `x`.",
     "message Options {}", "message Options { int32 threads = 1; }"},
    {"field.removed", Subject::kField, Event::kRemoved, kBreaking, "field {symbol} removed",
     "code that reads or sets it breaks", "A proto message has lost a field.",
     "message Options { int32 threads = 1; }", "message Options { reserved 1; }"},
    {"field.renamed", Subject::kField, Event::kRenamed, kBreaking, "field {from} renamed to {symbol}",
     "code and text protos that use the old name break",
     "A field has a new name under the same number. Under another number it is a removal and an addition.",
     "int32 threads = 1;", "int32 thread_count = 1;", "Use the new name, in text protos too."},
    {"field.changed", Subject::kField, Event::kChanged, kBreaking,
     "field {symbol} changed from {before} to {after}",
     "stored messages and code that sets it may no longer work",
     "A field has another type, label, number or oneof. A change to its options alone is risky, and a "
     "deprecation is "
     "compatible.",
     "int32 threads = 1;", "string threads = 1;"}};

inline constexpr NumberedKinds kEnumValue{
    {"enum_value.added", Subject::kEnumValue, Event::kAdded, kCompatible, "new enum value {symbol}", "",
     "An enum in a proto message has a new value. Its symbol is `Message.VALUE`, as Python spells it.",
     "enum Level { LOW = 0; }", "enum Level { LOW = 0; HIGH = 1; }"},
    {"enum_value.removed", Subject::kEnumValue, Event::kRemoved, kBreaking, "enum value {symbol} removed",
     "code that uses it breaks", "An enum in a proto message has lost a value.",
     "enum Level { LOW = 0; HIGH = 1; }", "enum Level { LOW = 0; }"},
    {"enum_value.renamed", Subject::kEnumValue, Event::kRenamed, kBreaking,
     "enum value {from} renamed to {symbol}", "code and text protos that use the old name break",
     "An enum value has a new name under the same number.", "HIGH = 1;", "FULL = 1;"},
    {"enum_value.changed", Subject::kEnumValue, Event::kChanged, kBreaking,
     "enum value {symbol} changed from {before} to {after}", "stored messages change their meaning",
     "An enum value has another number, or belongs to another enum.", "HIGH = 1;", "HIGH = 2;"}};

}  // namespace gitapi
