#include "formats/metalava/format.h"

#include "formats/metalava/classes.h"
#include "formats/metalava/reader.h"
#include "formats/typed/kotlin/dialect.h"
#include "formats/typed/kotlin/format.h"
#include "formats/typed/rules/kinds.h"
#include "formats/typed/source/facts.h"

namespace gitapi::formats::metalava {
namespace {

using namespace typed;

class Signatures : public kotlin::Dialect {
 public:
  Type declare(std::string_view key, const std::vector<Listed>& lines) const override {
    return declare_class(key, lines);
  }

  // Versions of metalava differ in whether they list an override that changes nothing.
  bool confirm(const TypePair& pair, Verdict& verdict) const override {
    const auto& [before, after] = verdict.subject;
    if (after || !pair.after || before.member == nullptr || verdict.harm.severity != Severity::kBreaking)
      return true;
    const std::vector<source::Found> found = pair.after.api->sources != nullptr
                                                 ? source::declarations_in(*pair.after.api->sources, before)
                                                 : std::vector<source::Found>();
    const bool stays = found.size() == 1 && found[0].declared->is(source::kOverrides) &&
                       pair.after.type->starting_with(before.member->name + "(").empty();
    if (stays)
      static_cast<Ruling&>(verdict) = {&kOverrideRemoved, harmless(), "{owner} no longer lists {shown}"};
    return true;
  }
};

const Language& signature_language() {
  static const Signatures language;
  return language;
}

class SignatureFormat : public kotlin::KotlinFormat {
 public:
  SignatureFormat() : KotlinFormat(kotlin::kSignatureFile, signature_language()) {}

  std::string_view name() const override { return "metalava"; }
  SharedFile read(std::string_view bytes) const override { return read_signatures(bytes); }
  std::vector<const RuleInfo*> kinds() const override {
    std::vector<const RuleInfo*> all = KotlinFormat::kinds();
    all.insert(all.end(), {&kParamRenamed, &kTypeParamsChanged, &kValueChanged, &kNullabilityChanged,
                           &kStabilityChanged, &kSymbolDeprecated, &kSymbolUndeprecated});
    return all;
  }
};

}  // namespace

std::unique_ptr<const ApiFormat> make_format(bool /*plain*/) { return std::make_unique<SignatureFormat>(); }

}  // namespace gitapi::formats::metalava
