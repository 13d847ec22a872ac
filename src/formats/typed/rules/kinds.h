#pragma once

#include "formats/shared/surface_kinds.h"
#include "gitapi/kinds/numbered_kinds.h"
#include "gitapi/kinds/param_kinds.h"
#include "gitapi/kinds/symbol_kinds.h"

// The kinds that only compiled languages have.
namespace gitapi::formats::typed {

inline constexpr RuleInfo kSymbolMoved{"symbol.moved",
                                       Subject::kSymbol,
                                       Event::kChanged,
                                       kRisky,
                                       "{symbol} moved from {before} to {after}",
                                       "code that depends on the old module alone breaks",
                                       "A Kotlin or .NET type or member keeps its name and now lies in "
                                       "another module or project. The files cannot "
                                       "tell whether the old module brings the new one along.",
                                       "io/api/io.api: class lib/Reader",
                                       "core/api/core.api: class lib/Reader",
                                       "Depend on the new module, and recompile."};
inline constexpr RuleInfo kSurfaceRemoved{"surface.removed",
                                          Subject::kRecord,
                                          Event::kRemoved,
                                          kRisky,
                                          "target {symbol} dropped",
                                          "those who build for it may have no library to use",
                                          "A Kotlin module or a .NET project goes on, and has no API file "
                                          "for one of its targets any more. The files "
                                          "cannot tell whether another target serves its users.",
                                          "PublicAPI/net462/ and PublicAPI/net8.0/",
                                          "PublicAPI/net8.0/",
                                          "Move to a target that the library still has."};
inline constexpr RuleInfo kMovedUp{
    "member.moved_up",
    Subject::kSymbol,
    Event::kChanged,
    kCompatible,
    "{symbol} moved up to {after}",
    "",
    "A member has left a class for one of its supertypes, where compiled callers still find it. It breaks "
    "only "
    "where the inherited one is abstract, final, static or protected and the old one was not.",
    "open class Base\nclass Reader : Base() { fun close() }",
    "open class Base { fun close() }\nclass Reader : Base()"};
inline constexpr RuleInfo kOverrideRemoved{
    "override.removed",
    Subject::kSymbol,
    Event::kChanged,
    kCompatible,
    "{owner} no longer overrides {shown}",
    "",
    "An override is gone, and callers get the inherited member. It breaks subclasses where that is abstract.",
    "class Reader { override fun toString(): String }",
    "class Reader"};
inline constexpr RuleInfo kMemberHidden{
    "member.hidden",
    Subject::kSymbol,
    Event::kVisibilityChanged,
    kRisky,
    "{owner} hides {shown}",
    "compiled callers still link, and the dump cannot tell whether Kotlin source or only Java source loses "
    "it",
    "A Kotlin declaration has become synthetic. Deprecation with level HIDDEN does that, and so does "
    "`@JvmSynthetic`, which hides it only from Java.",
    "fun load(path: String)",
    "@Deprecated(\"\", level = HIDDEN) fun load(path: String)",
    "Use its replacement before you recompile."};
inline constexpr RuleInfo kMemberRevealed{
    "member.revealed",
    Subject::kSymbol,
    Event::kRelaxed,
    kCompatible,
    "{owner} no longer hides {shown}",
    "",
    "A Kotlin declaration is no longer synthetic, so source can name it.",
    "@JvmSynthetic fun load(path: String)",
    "fun load(path: String)"};
inline constexpr RuleInfo kModifierChanged{
    "modifier.changed",
    Subject::kSymbol,
    Event::kChanged,
    kBreaking,
    "{symbol} changed from {before} to {after}",
    "",
    "A Kotlin or .NET declaration has another modifier, such as `final`, `abstract`, `protected`, `virtual` "
    "or "
    "`readonly`. It is compatible where it allows more, or forbids what nobody could do.",
    "open fun load()",
    "fun load()"};
inline constexpr RuleInfo kEntryPointRemoved{
    "entry_point.removed",
    Subject::kSymbol,
    Event::kChanged,
    kBreaking,
    "{symbol} lost a compiled entry point",
    "",
    "Kotlin source sees no change, and a method that the compiler had added is gone: a body in "
    "`$DefaultImpls`, or a `$default`. Changing the `jvm-default` option does that.",
    "class Listener$DefaultImpls { static fun onStart(Listener) }",
    "interface Listener { fun onStart() }",
    "Recompile."};
inline constexpr RuleInfo kParamTypeChanged{
    "param.type_changed",
    Subject::kParam,
    Event::kChanged,
    kBreaking,
    "{symbol}: parameter {param} changed type from {before} to {after}",
    "",
    "A parameter of a Kotlin or .NET callable has another type, or is passed in another way. Compiled "
    "callers "
    "link by exact types, so even a wider type breaks them.",
    "fun seek(offset: Int)",
    "fun seek(offset: Long)"};
inline constexpr RuleInfo kReturnTypeChanged{"return.type_changed",
                                             Subject::kSignature,
                                             Event::kChanged,
                                             kBreaking,
                                             "{symbol} now returns {after} instead of {before}",
                                             "",
                                             "A Kotlin or .NET callable has another result, or gains or "
                                             "loses `suspend`. Even a narrower result breaks "
                                             "compiled callers, unless a hidden overload keeps the old one.",
                                             "fun open(): Source",
                                             "fun open(): BufferedSource"};
inline constexpr RuleInfo kTypeParamsChanged{
    "type_params.changed",
    Subject::kSignature,
    Event::kChanged,
    kBreaking,
    "{symbol}: type parameters changed from {before} to {after}",
    "",
    "A type or method has more or fewer type parameters, or in Kotlin other bounds. Renaming one is noise. "
    "In a klib, even a wider bound on a function breaks compiled callers.",
    "class Batch",
    "class Batch<T>"};
inline constexpr RuleInfo kValueChanged{
    "attribute.value_changed",
    Subject::kAttribute,
    Event::kChanged,
    kRisky,
    "{symbol} changed from {before} to {after}",
    "compiled callers keep the old value",
    "A constant has another value. The compiler copies constants into their users.",
    "const int Port = 80",
    "const int Port = 8080",
    "Recompile."};
inline constexpr RuleInfo kNullabilityChanged{
    "nullability.changed",
    Subject::kSymbol,
    Event::kChanged,
    kRisky,
    "{symbol} changed from {before} to {after}",
    "callers that recompile may get nullability warnings",
    "A result may now be null, or a parameter no longer may. That gives warnings in .NET, and breaks Kotlin "
    "source. The reverse is compatible, and turning nullability on is noise.",
    "string Find(string key)",
    "string? Find(string key)"};
inline constexpr RuleInfo kSymbolShipped{
    "symbol.shipped",
    Subject::kSymbol,
    Event::kRelaxed,
    kCompatible,
    "{owner} ships {shown}",
    "",
    "A .NET declaration has moved to `PublicAPI.Shipped.txt`, or has lost its experimental mark there. From "
    "now on a break to it is stable.",
    "PublicAPI.Unshipped.txt: Lib.Reader",
    "PublicAPI.Shipped.txt: Lib.Reader"};
inline constexpr RuleInfo kStabilityChanged{
    "stability.changed",
    Subject::kSymbol,
    Event::kChanged,
    kCompatible,
    "{symbol} changed from {before} to {after}",
    "",
    "A .NET declaration has become experimental or stopped being so, or has gone back to "
    "`PublicAPI.Unshipped.txt`. It is risky where the declaration had shipped, since a later break to it no "
    "longer "
    "counts as stable. Users of an experimental one must also suppress a diagnostic. In a metalava file, it "
    "breaks source that a declaration gains an opt-in marker.",
    "Lib.Reader",
    "[LIB001]Lib.Reader"};

}  // namespace gitapi::formats::typed
