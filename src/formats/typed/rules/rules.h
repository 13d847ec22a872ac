#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "formats/typed/language.h"
#include "formats/typed/rules/kinds.h"

// The verdicts that Kotlin and .NET share. Each appends to `verdicts`.
namespace gitapi::formats::typed {

// Whether the members of a type that came or went are reported, and not the type.
bool dissolves(const TypePair& pair);

void judge_type(const Language& language, const TypePair& pair, Verdicts& verdicts);
void report_move(const Versions& versions, Verdicts& verdicts);
void judge_status(const Versions& versions, Verdicts& verdicts);

// The members that came to a target, which may be where another type's went.
class Arrivals {
 public:
  struct Arrival {
    const Member* member = nullptr;
    bool is_in_new_type = false;
  };

  // Of equal members, the first counts.
  void add(const Version& come, bool is_in_new_type);
  // The same member in a type that could be a base of the one that lost it, or null.
  const Arrival* in_possible_base(const Version& gone) const;

 private:
  using Key = std::tuple<std::string_view, std::string_view, bool, std::string_view>;
  static Key key_of(const Version& version);

  std::map<Key, Arrival> members_;
};

void judge_members(const Language& language, const MemberDiff& diff, const Arrivals& arrivals,
                   Verdicts& verdicts);

// The order, names and types of parameters, and the type of the result.
void judge_signature(const Language& language, const TypePair& types, const MemberPair& pair,
                     Verdicts& verdicts);

// A parameter that gains or loses a mark, such as `params`.
void judge_marks(const MemberPair& members, const Param& before, const Param& after, const std::string& label,
                 unsigned losers, Verdicts& verdicts);
// Its name, or else its position.
std::string label_of(const Member& member, std::size_t parameter);

// The two types as a message gives them: short, unless only their whole names differ.
Ruling retyped(const Language& language, const RuleInfo& rule, Harm harm, const TypeName& before,
               const TypeName& after);

// Tells each of one type's verdicts on a setter, a bridge or generated code as part of what caused it.
void fold_satellites(std::span<Verdict> verdicts);

// The group of the edits to this member's signature.
std::string signature_group(const Type& type, const Member& member);

}  // namespace gitapi::formats::typed
