#include "formats/klib/format.h"

#include "formats/klib/language.h"
#include "formats/klib/reader.h"
#include "formats/klib/targets.h"
#include "formats/typed/kotlin/format.h"
#include "formats/typed/rules/kinds.h"

namespace gitapi::formats::klib {
namespace {

using namespace typed;

class KlibFormat : public kotlin::KotlinFormat {
 public:
  KlibFormat() : KotlinFormat(kotlin::kKlibDump, klib_language()) {}

  std::string_view name() const override { return "klib"; }
  SharedFile read(std::string_view bytes) const override { return read_dump(bytes); }
  std::vector<const RuleInfo*> kinds() const override {
    std::vector<const RuleInfo*> all = KotlinFormat::kinds();
    all.push_back(&kTypeParamsChanged);
    return all;
  }
  Module assemble(const Files& files, const std::string& module, const Files& other_side) const override {
    return assemble_targets(files, module, other_side);
  }

 private:
  // The JVM's files say nothing of the other platforms.
  Files substitutes_of(FileSet& /*files*/) const override { return {}; }
  void finish(const std::deque<ModulePair>& modules, const Differences& differences,
              Judgement& judgement) const override {
    join_targets(modules, judgement.changes);
    KotlinFormat::finish(modules, differences, judgement);
  }
};

}  // namespace

std::unique_ptr<const ApiFormat> make_format(bool /*plain*/) { return std::make_unique<KlibFormat>(); }

}  // namespace gitapi::formats::klib
