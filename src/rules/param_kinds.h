#pragma once

#include "gitapi/model/rule_info.h"

namespace gitapi::rules::param {

using enum Severity;

inline constexpr RuleInfo kAdded{
    "param.added",
    kCompatible,
    "{symbol}: new parameter {param}",
    "",
    "A callable has a new parameter. That is compatible where it is optional and comes last. It breaks where "
    "it is "
    "required, or pushes others to new positions. Its neighbours get no findings of their own.",
    "def pad(x, name=None)",
    "def pad(x, name=None, value=0)"};
inline constexpr RuleInfo kRemoved{
    "param.removed",
    kBreaking,
    "{symbol}: parameter {param} removed",
    "calls that pass it break",
    "A parameter is gone. It is only risky where `*args` and `**kwargs` still take it.",
    "def pad(x, value=0)",
    "def pad(x)"};
inline constexpr RuleInfo kRenamed{"param.renamed",
                                   kBreaking,
                                   "{symbol}: parameter {before} renamed to {param}",
                                   "calls that pass it by keyword break",
                                   "A parameter has a new name: it holds the same place with the same "
                                   "default, or the names are alike. It is only risky "
                                   "where `**kwargs` still takes the old name.",
                                   "def mean(x, dim=None)",
                                   "def mean(x, axis=None)"};
inline constexpr RuleInfo kMoved{"param.moved",
                                 kBreaking,
                                 "{symbol}: parameter {param} moved from position {before} to {after}",
                                 "calls that pass it by position bind differently",
                                 "A parameter changed places with others. Order means nothing to a function "
                                 "that takes only keywords, such as those "
                                 "in `raw_ops`.",
                                 "def transpose(a, name=None, conjugate=False)",
                                 "def transpose(a, conjugate=False, name=None)"};
inline constexpr RuleInfo kDefaultChanged{"param.default_changed",
                                          kRisky,
                                          "{symbol}: default of {param} changed from {before} to {after}",
                                          "calls that omit it may behave differently",
                                          "A parameter has another default.",
                                          "def sgd(rate=0.001)",
                                          "def sgd(rate=0.01)"};
inline constexpr RuleInfo kRequired{"param.required",
                                    kBreaking,
                                    "{symbol}: parameter {param} is now required",
                                    "calls that omit it break",
                                    "A parameter has lost its default.",
                                    "def loss(labels=None)",
                                    "def loss(labels)"};
inline constexpr RuleInfo kOptional{"param.optional",
                                    kCompatible,
                                    "{symbol}: parameter {param} is now optional, default {after}",
                                    "",
                                    "A parameter has gained a default.",
                                    "def loss(labels)",
                                    "def loss(labels=None)"};
inline constexpr RuleInfo kVarargsAdded{"varargs.added",
                                        kCompatible,
                                        "{symbol} now takes *{after}",
                                        "",
                                        "A callable accepts any further positional arguments.",
                                        "def concat(first)",
                                        "def concat(first, *rest)"};
inline constexpr RuleInfo kVarargsRemoved{"varargs.removed",
                                          kBreaking,
                                          "{symbol} no longer takes *{before}",
                                          "calls with further positional arguments break",
                                          "A callable no longer accepts further positional arguments.",
                                          "def concat(first, *rest)",
                                          "def concat(first)"};
inline constexpr RuleInfo kKwargsAdded{"kwargs.added",
                                       kCompatible,
                                       "{symbol} now takes **{after}",
                                       "",
                                       "A callable accepts any further keywords.",
                                       "def fit(x)",
                                       "def fit(x, **kwargs)"};
inline constexpr RuleInfo kKwargsRemoved{"kwargs.removed",
                                         kBreaking,
                                         "{symbol} no longer takes **{before}",
                                         "calls with other keywords break",
                                         "A callable no longer accepts further keywords.",
                                         "def fit(x, **kwargs)",
                                         "def fit(x)"};
inline constexpr RuleInfo kHidden{"signature.hidden",
                                  kRisky,
                                  "{symbol}: signature is now hidden",
                                  "the golden no longer tells which calls work",
                                  "A callable has lost its argspec, or shows only a wrapper's `*args, "
                                  "**kwargs`. Its real signature may be unchanged.",
                                  "def add(x, y)",
                                  "def add(*args, **kwargs)"};
inline constexpr RuleInfo kRevealed{"signature.revealed",
                                    kCompatible,
                                    "{symbol}: signature is now shown as {signature}",
                                    "",
                                    "A callable whose signature was hidden now shows it.",
                                    "def add(*args, **kwargs)",
                                    "def add(x, y)"};
inline constexpr RuleInfo kReceiverChanged{
    "method.receiver_changed",
    kRisky,
    "{symbol} now takes {after} instead of {before}",
    "calls on the class itself may break",
    "The first parameter of a method has another name. From `cls` it is risky, since a class method seems to "
    "have become an instance method. Otherwise it is compatible.",
    "def from_config(cls, config)",
    "def from_config(self, config)"};

}  // namespace gitapi::rules::param
