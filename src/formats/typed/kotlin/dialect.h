#pragma once

#include "formats/typed/language.h"

namespace gitapi::formats::typed::kotlin {

// Kotlin's one set of rules. Each format adds how its lines declare a type, and what its linker goes by.
class Dialect : public Language {
 public:
  const Type* built_in(std::string_view key) const override;
  bool is_foreign(std::string_view key) const override;
  bool may_be_extended(const std::vector<Listed>& lines) const override;
  bool has_opt_in_markers() const override { return true; }

  bool has_layers() const override { return false; }
  bool succeeds(std::string_view gone, std::string_view come) const override;

  std::string show(const Member& member) const override;
  std::string shorten(std::string_view type) const override;
  const Spelling& spelling() const override;

  void judge_type(const TypePair& pair, Verdicts& verdicts) const override;
  bool judge_inherited(const TypePair& pair, const Member& gone, Verdicts& verdicts) const override;
  void judge_member(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) const override;
  bool had_already(const TypePair& pair, const Member& come) const override;
  Harm harm_of_adding(const TypePair& pair, const Member& member) const override;
  Harm harm_of_removing(const TypePair& pair, const Member& member) const override;
  const Type* origin_of(const TypePair& pair, const Versions& member) const override;
  std::string identity_of(const Version& version) const override;

 protected:
  // A member has another key, and its parameters have the types that they had.
  virtual void judge_relinked(const TypePair& /*pair*/, const MemberPair& /*members*/,
                              Verdicts& /*verdicts*/) const {}
};

}  // namespace gitapi::formats::typed::kotlin
