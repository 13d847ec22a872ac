#pragma once

#include "gitapi/model/rule_info.h"

// The kinds of change to Python's annotations. The code still runs, so they harm only those who check types.
namespace gitapi::python::compare {

using enum Severity;

inline constexpr RuleInfo kParamNarrowed{
    "param.type_narrowed",
    Subject::kParam,
    Event::kChanged,
    kRisky,
    "{symbol}: parameter {param} changed type from {before} to {after}",
    "typed callers that pass what it no longer takes fail their checks",
    "The annotation of a Python parameter no longer admits all that it did. Types are compared by meaning, "
    "so another spelling is no change.",
    "def ship(by: Literal[\"air\", \"sea\"])",
    "def ship(by: Literal[\"air\"])",
    "Pass a value of the new type."};
inline constexpr RuleInfo kParamWidened{
    "param.type_widened",
    Subject::kParam,
    Event::kRelaxed,
    kCompatible,
    "{symbol}: parameter {param} widened from {before} to {after}",
    "",
    "The annotation of a Python parameter admits more than it did. That is risky in a protocol or an "
    "abstract method, since implementers must follow.",
    "def total(prices: list[int])",
    "def total(prices: Iterable[int])"};
inline constexpr RuleInfo kResultWidened{
    "return.type_widened",
    Subject::kSignature,
    Event::kChanged,
    kRisky,
    "{symbol} now returns {after} instead of {before}",
    "callers may get a value that they do not expect",
    "A Python callable is annotated to return something that its old result did not admit.",
    "def find(id) -> Cart",
    "def find(id) -> Cart | None",
    "Handle the new result."};
inline constexpr RuleInfo kResultNarrowed{
    "return.type_narrowed",
    Subject::kSignature,
    Event::kChanged,
    kCompatible,
    "{symbol}: result narrowed from {before} to {after}",
    "",
    "A Python callable is annotated to return less than it could before. That is risky in a protocol or an "
    "abstract method, since implementers must follow.",
    "def find(id) -> Cart | None",
    "def find(id) -> Cart"};
inline constexpr RuleInfo kAttributeRefined{
    "attribute.type_refined",
    Subject::kAttribute,
    Event::kChanged,
    kCompatible,
    "{symbol} changed type from {before} to {after}",
    "",
    "An annotation has changed only in the direction that its users allow: narrower where they read it, or "
    "wider in a type alias or a `TypedDict` of parameters.",
    "@property\ndef owner(self) -> User | None",
    "@property\ndef owner(self) -> User"};
inline constexpr RuleInfo kOverloadAdded{
    "overload.added",
    Subject::kSignature,
    Event::kRelaxed,
    kCompatible,
    "{symbol}: new overload {after}",
    "",
    "A Python callable has a new `@overload`, for calls that none of the old ones took.",
    "@overload\ndef get(key: str)",
    "@overload\ndef get(key: str)\n@overload\ndef get(key: int, base: int)"};
inline constexpr RuleInfo kOverloadRemoved{
    "overload.removed",
    Subject::kSignature,
    Event::kChanged,
    kRisky,
    "{symbol}: no overload takes {before} any more",
    "typed callers that use it fail their checks",
    "No `@overload` of a Python callable takes the calls that an old one took, though each parameter still "
    "admits its old types.",
    "@overload\ndef add(a: int, b: int)\n@overload\ndef add(a: int, b: str)\n@overload\ndef add(a: str, b: "
    "str)",
    "@overload\ndef add(a: int, b: int)\n@overload\ndef add(a: str, b: str)",
    "Call it as one of the remaining overloads allows."};
inline constexpr RuleInfo kGenericChanged{
    "generic.changed",
    Subject::kSymbol,
    Event::kChanged,
    kBreaking,
    "{symbol}: type parameters changed from {before} to {after}",
    "code that subscripts it as before raises",
    "A Python class takes other type arguments. It breaks where the old number of them no longer works, and "
    "is risky where a bound or a variance is stricter. Renaming a type parameter is noise.",
    "class Box(Generic[T])",
    "class Box(Generic[T, U])",
    "Give it the type arguments that it now takes."};

}  // namespace gitapi::python::compare
