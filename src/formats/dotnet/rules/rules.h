#pragma once

#include "formats/typed/language.h"

// The verdicts that follow from .NET's rules for breaking changes. typed::Language says what each is asked.
namespace gitapi::formats::dotnet {

void judge_kept_member(const typed::TypePair& pair, const typed::MemberPair& members,
                       typed::Verdicts& verdicts);
bool judge_if_inherited(const typed::TypePair& pair, const typed::Member& gone, typed::Verdicts& verdicts);
typed::Harm harm_of_new_member(const typed::TypePair& pair, const typed::Member& member);
typed::Harm harm_of_lost_member(const typed::TypePair& pair, const typed::Member& member);

// Defaults, `params` and `this`, and what the types of parameters and results say beyond their keys.
void judge_parameters(const typed::TypePair& pair, const typed::MemberPair& members,
                      typed::Verdicts& verdicts);

// The moves to and from `ref readonly` that keep the compiled signature. Nothing for any other change.
std::optional<typed::Harm> harm_of_readonly_reference(const typed::Version& member,
                                                      const typed::TypeName& before,
                                                      const typed::TypeName& after);

enum class Flow { kIn, kOut, kBothWays };
void judge_annotations(const typed::MemberPair& members, const typed::TypeName& before,
                       const typed::TypeName& after, Flow flow, const std::string& param,
                       typed::Verdicts& verdicts);

}  // namespace gitapi::formats::dotnet
