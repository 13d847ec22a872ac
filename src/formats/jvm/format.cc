#include "formats/jvm/format.h"

#include "formats/jvm/language.h"
#include "formats/jvm/reader.h"
#include "formats/typed/kotlin/format.h"

namespace gitapi::formats::jvm {
namespace {

class DumpFormat : public typed::kotlin::KotlinFormat {
 public:
  DumpFormat() : KotlinFormat(typed::kotlin::kJvmDump, dump_language()) {}

  std::string_view name() const override { return "kotlin"; }
  SharedFile read(std::string_view bytes) const override { return read_dump(bytes); }
};

}  // namespace

std::unique_ptr<const ApiFormat> make_format(bool /*plain*/) { return std::make_unique<DumpFormat>(); }

}  // namespace gitapi::formats::jvm
