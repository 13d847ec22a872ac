#pragma once

#include "gitapi/model/rule_info.h"

// The kinds of change to a symbol that only Python has, and that several rules find.
namespace gitapi::python::compare {

using enum Severity;

inline constexpr RuleInfo kAbstractChanged{
    "member.abstract_changed",
    Subject::kSymbol,
    Event::kChanged,
    kBreaking,
    "{symbol} is now {after}",
    "subclasses that do not define it can no longer be created",
    "A member has become abstract, which breaks, or concrete, which is compatible. It is only risky where "
    "the golden does not show that the class enforces its abstract properties.",
    "def close(self)",
    "@abstractmethod\ndef close(self)",
    "Define it in each subclass."};

}  // namespace gitapi::python::compare
