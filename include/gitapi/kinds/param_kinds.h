#pragma once

#include "gitapi/model/rule_info.h"

// The kinds of change to a parameter, in any language.
namespace gitapi {

using enum Severity;

inline constexpr RuleInfo kParamAdded{
    "param.added",
    Subject::kParam,
    Event::kAdded,
    kCompatible,
    "{symbol}: new parameter {param}",
    "",
    "A callable has a new parameter. That is compatible where it is optional and comes last. It breaks where "
    "it is required, or pushes others to new positions. Its neighbours get no findings of their own. In "
    "Kotlin and .NET even an optional one breaks compiled callers, unless the old overload stays.",
    "def pad(x, name=None)",
    "def pad(x, name=None, value=0)",
    "Pass any later parameters by keyword."};
inline constexpr RuleInfo kParamRemoved{
    "param.removed",
    Subject::kParam,
    Event::kRemoved,
    kBreaking,
    "{symbol}: parameter {param} removed",
    "calls that pass it break",
    "A parameter is gone. It is only risky where `*args` and `**kwargs` still take it.",
    "def pad(x, value=0)",
    "def pad(x)",
    "Check whether another parameter takes its place before you drop it, and pass any later arguments by "
    "keyword."};
inline constexpr RuleInfo kParamRenamed{
    "param.renamed",
    Subject::kParam,
    Event::kRenamed,
    kBreaking,
    "{symbol}: parameter {before} renamed to {param}",
    "calls that pass it by keyword break",
    "A parameter has a new name: it holds the same place with the same "
    "default, or the names are alike. It is only risky "
    "where `**kwargs` still takes the old name.",
    "def mean(x, dim=None)",
    "def mean(x, axis=None)",
    "Check that the new parameter takes the same values, and then pass it by its new name."};
inline constexpr RuleInfo kParamMoved{
    "param.moved",
    Subject::kParam,
    Event::kChanged,
    kBreaking,
    "{symbol}: parameter {param} moved from position {before} to {after}",
    "calls that pass it by position bind differently",
    "A parameter changed places with others. Order means nothing to a function "
    "that takes only keywords, such as those "
    "in `raw_ops`.",
    "def transpose(a, name=None, conjugate=False)",
    "def transpose(a, conjugate=False, name=None)",
    "Pass the moved parameters by keyword."};
inline constexpr RuleInfo kParamDefaultChanged{
    "param.default_changed",
    Subject::kParam,
    Event::kDefaultChanged,
    kRisky,
    "{symbol}: default of {param} changed from {before} to {after}",
    "calls that omit it may behave differently",
    "A parameter has another default. It is compatible where the two are forms of one value, such as `None` "
    "and `[]`, or a function and its name.",
    "def sgd(rate=0.001)",
    "def sgd(rate=0.01)"};
inline constexpr RuleInfo kParamRequired{"param.required",
                                         Subject::kParam,
                                         Event::kChanged,
                                         kBreaking,
                                         "{symbol}: parameter {param} is now required",
                                         "calls that omit it break",
                                         "A parameter has lost its default.",
                                         "def loss(labels=None)",
                                         "def loss(labels)",
                                         "Pass the required argument in every call."};
inline constexpr RuleInfo kParamOptional{"param.optional",
                                         Subject::kParam,
                                         Event::kRelaxed,
                                         kCompatible,
                                         "{symbol}: parameter {param} is now optional, default {after}",
                                         "",
                                         "A parameter has gained a default.",
                                         "def loss(labels)",
                                         "def loss(labels=None)"};
}  // namespace gitapi
