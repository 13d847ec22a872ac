#pragma once

#include "formats/typed/language.h"

// Kotlin's verdicts. typed::Language says what each is asked.
namespace gitapi::formats::typed::kotlin {

void judge_class(const TypePair& pair, Verdicts& verdicts);

void judge_kept_member(const TypePair& pair, const MemberPair& members, Verdicts& verdicts);
bool judge_if_inherited(const TypePair& pair, const Member& gone, Verdicts& verdicts);
// Whether the type inherited it before, as it is now.
bool only_repeats(const TypePair& pair, const Member& come);
Harm harm_of_new_member(const TypePair& pair, const Member& member);
Harm harm_of_lost_member(const TypePair& pair, const Member& member);
const Type* origin_of_member(const TypePair& pair, const Versions& member);

// What it does to a type's subclasses that they must now implement this method.
Harm harm_of_owing(const TypePair& pair, const Member& method);

// What a JVM dump does not show: defaults, nullness, generics, constants, keywords and annotations.
void judge_class_details(const Language& language, const TypePair& pair, Verdicts& verdicts);
void judge_member_details(const Language& language, const TypePair& pair, const MemberPair& members,
                          Verdicts& verdicts);
// The bounds of type parameters that are as many as before. `unlinked` is set where compiled code goes by
// them.
void judge_bounds(const Language& language, const TypePair& pair, const Versions& subject, unsigned unlinked,
                  Verdicts& verdicts);

// It gains or loses `@Composable`, or Compose passes it other flags.
Ruling composable_change(const Member& before);
Ruling composer_change(const Member& before);

// Whether each value of the first type is one of the second, as far as the files show. Both are keys that
// keep `?`.
bool is_subtype(const Api& api, std::string_view narrow, std::string_view wide);

}  // namespace gitapi::formats::typed::kotlin
