#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/typed/pairing/members.h"
#include "formats/typed/verdict.h"

namespace gitapi::formats::typed {

// What differs between the JVM and .NET. Pairing, and the verdicts that both share, know neither.
class Language {
 public:
  virtual ~Language() = default;

  // Its members are sorted.
  virtual Type declare(std::string_view key, const std::vector<Listed>& lines) const = 0;
  // A supertype that the platform defines, where its members are known.
  virtual const Type* built_in(std::string_view /*key*/) const { return nullptr; }
  // Whether a type is surely not the library's own, which saves a search of its other modules.
  virtual bool is_foreign(std::string_view /*key*/) const { return false; }
  // False where the lines show at a glance that the type is final.
  virtual bool may_be_extended(const std::vector<Listed>& /*lines*/) const { return true; }
  // Whether an annotation's own class can mark it as one that takes an opt-in.
  virtual bool has_opt_in_markers() const { return false; }
  // The types that the lines prove to be no value types, where that matters.
  virtual std::set<std::string_view> reference_types(const Api::Blocks& /*blocks*/) const { return {}; }

  // Whether the unnamed target is the layer under the named ones, and not their predecessor.
  virtual bool has_layers() const = 0;
  // Whether users of the first target, when it goes, are served by the second.
  virtual bool succeeds(std::string_view gone, std::string_view come) const = 0;
  // Whether users of a named target could use the module while it had only the unnamed one.
  virtual bool served(const Api& /*unnamed*/, std::string_view /*target*/) const { return true; }

  // A member as its author would write it, without its owner.
  virtual std::string show(const Member& member) const = 0;
  // A type's text without packages or namespaces.
  virtual std::string shorten(std::string_view type) const = 0;
  virtual const Spelling& spelling() const = 0;

  // The type's own line, and all that needs the whole type.
  virtual void judge_type(const TypePair& pair, Verdicts& verdicts) const = 0;
  // Where a supertype still provides a member that went, says so and returns true.
  virtual bool judge_inherited(const TypePair& pair, const Member& gone, Verdicts& verdicts) const = 0;
  // All but the order, names and types of parameters, and the type of the result.
  virtual void judge_member(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) const = 0;
  // Where a parameter has another key and compiled callers still link, what is left of the harm.
  virtual std::optional<Harm> harm_of_passing(const Version& /*member*/, const TypeName& /*before*/,
                                              const TypeName& /*after*/) const {
    return std::nullopt;
  }
  // The same for another result, or `suspend`.
  virtual std::optional<Harm> harm_of_result(const TypePair& /*pair*/, const MemberPair& /*members*/) const {
    return std::nullopt;
  }
  // These two are asked only of a type that is on both sides.
  virtual bool had_already(const TypePair& /*pair*/, const Member& /*come*/) const { return false; }
  virtual Harm harm_of_adding(const TypePair& pair, const Member& member) const = 0;
  virtual Harm harm_of_removing(const TypePair& pair, const Member& member) const = 0;
  // Where it does not, a member that turns up in another type may have moved to a supertype.
  virtual bool knows_supertypes(const Version& /*type*/) const { return true; }
  // The last word on a verdict. False where there is nothing to report after all.
  virtual bool confirm(const TypePair& /*pair*/, Verdict& /*verdict*/) const { return true; }
  // Equal for one declaration in all formats of the language. Empty where it has only one.
  virtual std::string identity_of(const Version& /*version*/) const { return {}; }
  // The type whose own change explains this member's, such as the interface that it implements.
  virtual const Type* origin_of(const TypePair& /*pair*/, const Versions& /*member*/) const {
    return nullptr;
  }
};

}  // namespace gitapi::formats::typed
