#include "formats/dotnet/language.h"

#include "formats/dotnet/layers.h"
#include "formats/dotnet/rules/bases.h"
#include "formats/dotnet/rules/rules.h"
#include "formats/dotnet/spelling.h"
#include "formats/dotnet/type_names.h"
#include "formats/dotnet/types.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

class CSharp : public Language {
 public:
  Type declare(std::string_view key, const std::vector<Listed>& lines) const override {
    return declare_type(key, lines);
  }

  std::set<std::string_view> reference_types(const Api::Blocks& blocks) const override {
    return find_reference_types(blocks);
  }

  bool has_layers() const override { return true; }
  bool succeeds(std::string_view gone, std::string_view come) const override {
    return gone.empty() || come.empty() || same_family(gone, come);
  }

  std::string show(const Member& member) const override { return csharp_declaration(member); }
  std::string shorten(std::string_view type) const override { return without_namespaces(type); }
  const Spelling& spelling() const override { return csharp_spelling(); }

  // A type's own line has only its name.
  void judge_type(const TypePair& /*pair*/, Verdicts& /*verdicts*/) const override {}
  bool judge_inherited(const TypePair& pair, const Member& gone, Verdicts& verdicts) const override {
    return judge_if_inherited(pair, gone, verdicts);
  }
  void judge_member(const TypePair& pair, const MemberPair& members, Verdicts& verdicts) const override {
    judge_kept_member(pair, members, verdicts);
  }
  std::optional<Harm> harm_of_passing(const Version& member, const TypeName& before,
                                      const TypeName& after) const override {
    return harm_of_readonly_reference(member, before, after);
  }
  Harm harm_of_adding(const TypePair& pair, const Member& member) const override {
    return harm_of_new_member(pair, member);
  }
  Harm harm_of_removing(const TypePair& pair, const Member& member) const override {
    return harm_of_lost_member(pair, member);
  }
  bool knows_supertypes(const Version& type) const override { return bases_of(type).has_value(); }
};

}  // namespace

const Language& csharp() {
  static const CSharp language;
  return language;
}

}  // namespace gitapi::formats::dotnet
