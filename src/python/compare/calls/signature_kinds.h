#pragma once

#include "gitapi/model/rule_info.h"

// The kinds of change to a signature that only Python has.
namespace gitapi::python::compare {

using enum Severity;

inline constexpr RuleInfo kVarargsAdded{"varargs.added",
                                        Subject::kParam,
                                        Event::kAdded,
                                        kCompatible,
                                        "{symbol} now takes *{after}",
                                        "",
                                        "A callable accepts any further positional arguments.",
                                        "def concat(first)",
                                        "def concat(first, *rest)"};
inline constexpr RuleInfo kVarargsRemoved{"varargs.removed",
                                          Subject::kParam,
                                          Event::kRemoved,
                                          kBreaking,
                                          "{symbol} no longer takes *{before}",
                                          "calls with further positional arguments break",
                                          "A callable no longer accepts further positional arguments.",
                                          "def concat(first, *rest)",
                                          "def concat(first)",
                                          "Pass only the named parameters."};
inline constexpr RuleInfo kKwargsAdded{"kwargs.added",
                                       Subject::kParam,
                                       Event::kAdded,
                                       kCompatible,
                                       "{symbol} now takes **{after}",
                                       "",
                                       "A callable accepts any further keywords.",
                                       "def fit(x)",
                                       "def fit(x, **kwargs)"};
inline constexpr RuleInfo kKwargsRemoved{"kwargs.removed",
                                         Subject::kParam,
                                         Event::kRemoved,
                                         kBreaking,
                                         "{symbol} no longer takes **{before}",
                                         "calls with other keywords break",
                                         "A callable no longer accepts further keywords.",
                                         "def fit(x, **kwargs)",
                                         "def fit(x)",
                                         "Pass only the named parameters."};
inline constexpr RuleInfo kSignatureHidden{
    "signature.hidden",
    Subject::kSignature,
    Event::kChanged,
    kRisky,
    "{symbol}: signature is now hidden",
    "nothing tells any more which calls work",
    "A callable has lost its recorded signature, or shows only a wrapper's `*args, "
    "**kwargs`. Its real signature may be unchanged.",
    "def add(x, y)",
    "def add(*args, **kwargs)"};
inline constexpr RuleInfo kSignatureRevealed{"signature.revealed",
                                             Subject::kSignature,
                                             Event::kChanged,
                                             kCompatible,
                                             "{symbol}: signature is now shown as {signature}",
                                             "",
                                             "A callable whose signature was hidden now shows it.",
                                             "def add(*args, **kwargs)",
                                             "def add(x, y)"};
inline constexpr RuleInfo kPassingChanged{
    "param.passing_changed",
    Subject::kParam,
    Event::kChanged,
    kBreaking,
    "{symbol}: parameter {param} is now {after}",
    "calls that pass it the other way break",
    "A parameter of a Python function has become keyword-only or positional-only. Where it can now be "
    "passed either way, that is compatible.",
    "def sort(items, key=None)",
    "def sort(items, *, key=None)",
    "Pass it in the way that the signature allows."};
inline constexpr RuleInfo kReceiverChanged{
    "method.receiver_changed",
    Subject::kMethod,
    Event::kChanged,
    kBreaking,
    "{symbol} now takes {after} instead of {before}",
    "calls on the class itself break",
    "The first parameter of a method has another name. From `cls` to `self` it breaks, since a class method "
    "has become an instance method. Otherwise it is compatible.",
    "def from_config(cls, config)",
    "def from_config(self, config)",
    "Call it on an instance."};
inline constexpr RuleInfo kBindingChanged{
    "method.binding_changed",
    Subject::kMethod,
    Event::kChanged,
    kBreaking,
    "{symbol} changed from {before} to {after}",
    "calls on the class itself break",
    "A method is now an instance, class or static method, where it was another. It breaks where it "
    "now needs an instance. It is risky where it no longer takes one, and else compatible.",
    "@classmethod\ndef load(cls, path)",
    "def load(self, path)",
    "Call it on an instance."};
inline constexpr RuleInfo kSignatureRewritten{
    "signature.rewritten",
    Subject::kSignature,
    Event::kChanged,
    kBreaking,
    "{symbol}: too many parameters changed to name each",
    "some calls no longer bind as they did",
    "More than 100 parameters of one callable differ, so they are one finding. It breaks where a call shows "
    "that it does, and is otherwise risky.",
    "def configure(a1, a2, ..., a200)",
    "def configure(b1, b2, ..., b200)"};

}  // namespace gitapi::python::compare
