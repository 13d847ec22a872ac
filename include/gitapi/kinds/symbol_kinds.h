#pragma once

#include "gitapi/model/rule_info.h"

// The kinds of change to a whole symbol or to its bases, in any language.
namespace gitapi {

using enum Severity;

inline constexpr RuleInfo kModuleAdded{"module.added",
                                       Subject::kModule,
                                       Event::kAdded,
                                       kCompatible,
                                       "new module {symbol}",
                                       "",
                                       "A module is new. Each thing in it has a finding of its own.",
                                       "",
                                       "module lib.audio"};
inline constexpr RuleInfo kModuleRemoved{
    "module.removed",
    Subject::kModule,
    Event::kRemoved,
    kBreaking,
    "module {symbol} removed",
    "code that imports it breaks",
    "A module is gone. Each thing that was in it has a finding of its own.",
    "module lib.audio",
    ""};
inline constexpr RuleInfo kClassAdded{
    "class.added",
    Subject::kClass,
    Event::kAdded,
    kCompatible,
    "new class {symbol}{signature}",
    "",
    "A class or a proto message is new. Its members come with it and are not "
    "listed. `alias_of` is set where the class "
    "was already public under another name.",
    "",
    "class lib.Reader"};
inline constexpr RuleInfo kClassRemoved{
    "class.removed",
    Subject::kClass,
    Event::kRemoved,
    kBreaking,
    "class {symbol} removed",
    "code that imports, creates or extends it breaks",
    "A class or a proto message is gone, with its members. `replacement` gives any name that it still has.",
    "class lib.Reader",
    ""};
inline constexpr RuleInfo kFunctionAdded{
    "function.added",
    Subject::kFunction,
    Event::kAdded,
    kCompatible,
    "new function {symbol}{signature}",
    "",
    "A function is new in a module. `alias_of` is set where another module already had it.",
    "",
    "def lib.clip(x, limit)"};
inline constexpr RuleInfo kFunctionRemoved{
    "function.removed",
    Subject::kFunction,
    Event::kRemoved,
    kBreaking,
    "function {symbol} removed",
    "code that imports or calls it breaks",
    "A function is gone from a module. `replacement` gives its surviving "
    "aliases, or new names that resemble it.",
    "def lib.clip(x, limit)",
    ""};
inline constexpr RuleInfo kMethodAdded{
    "method.added",
    Subject::kMethod,
    Event::kAdded,
    kCompatible,
    "new method {symbol}{signature}",
    "",
    "A class has a new method. Subclasses that inherit it are occurrences of the same finding. An abstract "
    "one breaks those who extend or implement the class.",
    "class Reader",
    "class Reader:\n  def close(self)"};
inline constexpr RuleInfo kMethodRemoved{"method.removed",
                                         Subject::kMethod,
                                         Event::kRemoved,
                                         kBreaking,
                                         "method {symbol} removed",
                                         "code that calls it breaks",
                                         "A class has lost a method.",
                                         "class Reader:\n  def close(self)",
                                         "class Reader"};
inline constexpr RuleInfo kAttributeAdded{"attribute.added",
                                          Subject::kAttribute,
                                          Event::kAdded,
                                          kCompatible,
                                          "new attribute {symbol}",
                                          "",
                                          "A module or class has a new constant, property or enum member.",
                                          "",
                                          "lib.VERSION: str"};
inline constexpr RuleInfo kAttributeRemoved{"attribute.removed",
                                            Subject::kAttribute,
                                            Event::kRemoved,
                                            kBreaking,
                                            "attribute {symbol} removed",
                                            "code that uses it breaks",
                                            "A constant, property or enum member is gone.",
                                            "lib.VERSION: str",
                                            ""};
inline constexpr RuleInfo kAttributeTypeChanged{
    "attribute.type_changed",
    Subject::kAttribute,
    Event::kChanged,
    kRisky,
    "{symbol} changed type from {before} to {after}",
    "code that relies on the old type may break",
    "An attribute holds another type of value. Spellings that differ only by "
    "Python version or private module are noise, but a namesake from another package is not.",
    "lib.VERSION: int",
    "lib.VERSION: str"};
inline constexpr RuleInfo kKindChanged{
    "member.kind_changed",
    Subject::kSymbol,
    Event::kChanged,
    kBreaking,
    "{symbol} changed from {before} to {after}",
    "code that uses it the old way breaks",
    "A name is now another sort of thing. It breaks where a call becomes a read "
    "or the reverse, or where a class with public members becomes a function. "
    "It is risky where the name may well stay callable, as when a function "
    "becomes a class. Any change to the call has a finding of its own. "
    "In Kotlin and .NET it also names a swap of field and property, of class and interface, or of static "
    "and instance.",
    "class File:\n  @property\n  def seekable(self)",
    "class File:\n  def seekable(self)"};
inline constexpr RuleInfo kSymbolRenamed{
    "symbol.renamed",
    Subject::kSymbol,
    Event::kRenamed,
    kBreaking,
    "{from} renamed to {symbol}",
    "code that uses the old name breaks",
    "A module, class, function, method or attribute has a new name or a new module, "
    "and the old name is gone from that "
    "surface. `evidence` says why the two are taken for one. Any change to its "
    "signature has a finding of its own.",
    "def lib.sparse_add(a, b)",
    "def lib.sparse.add(a, b)"};
inline constexpr RuleInfo kSymbolDeprecated{
    "symbol.deprecated",
    Subject::kSymbol,
    Event::kDeprecated,
    kCompatible,
    "{symbol} is deprecated: {after}",
    "",
    "A Python name is marked `@deprecated` or now warns of its deprecation, or a metalava file marks a name "
    "`@Deprecated`. A proto message or field is deprecated by its option.",
    "def clip(x)",
    "@deprecated(\"use clamp\")\ndef clip(x)"};
inline constexpr RuleInfo kSymbolUndeprecated{"symbol.undeprecated",
                                              Subject::kSymbol,
                                              Event::kChanged,
                                              kCompatible,
                                              "{symbol} is no longer deprecated",
                                              "",
                                              "A name has lost its deprecation.",
                                              "@deprecated(\"use clamp\")\ndef clip(x)",
                                              "def clip(x)"};
inline constexpr RuleInfo kBaseAdded{
    "base.added",
    Subject::kBase,
    Event::kAdded,
    kCompatible,
    "{symbol} now extends {after}",
    "",
    "A class has a new base. Subclasses that gain it too are occurrences of the same finding.",
    "class Layer",
    "class Layer(Module)"};
inline constexpr RuleInfo kBaseRemoved{
    "base.removed",
    Subject::kBase,
    Event::kRemoved,
    kBreaking,
    "{symbol} no longer extends {before}",
    "isinstance checks and except clauses that name that base stop matching",
    "A class has lost a base. That breaks where the base is public or built in, and "
    "is compatible where it is private. A "
    "private base that is only renamed or moved is noise.",
    "class ParseError(ValueError)",
    "class ParseError(Exception)",
    "Stop relying on that base, as in isinstance checks."};

inline constexpr RuleInfo kUnclassified{
    "unclassified",
    Subject::kSymbol,
    Event::kChanged,
    kRisky,
    "{symbol} changed in a way that no rule names: {before} became {after}",
    "read the diff to judge it",
    "A real difference that no other kind describes: a field that gitapi does not "
    "know, a key of an argspec that it does not know, or the options of a proto message.",
    "member_method { name: \"run\" }",
    "member_method { name: \"run\" thread_safe: true }"};

}  // namespace gitapi
