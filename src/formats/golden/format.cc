#include "formats/golden/format.h"

#include "formats/golden/compare.h"
#include "formats/golden/golden_api.h"
#include "formats/golden/read/parse.h"
#include "formats/shared/text_proto_files.h"
#include "gitapi/python/api/spelling.h"
#include "gitapi/python/compare/compare.h"

namespace gitapi::formats::golden {
namespace {

class GoldenFormat : public ApiFormat {
 public:
  explicit GoldenFormat(bool plain) : blocks_(plain ? nullptr : std::make_unique<BlockCache>()) {}

  std::string_view name() const override { return "python"; }
  const Filing& filing() const override { return text_proto_filing(); }
  bool reads(const FileType& type) const override { return &type == &kGoldenType; }
  SharedFile read(std::string_view bytes) const override { return read_golden(bytes, blocks_.get()); }
  Judgement compare(const Differences& differences) const override { return compare_goldens(differences); }
  void list(FileSet& files, const std::string& surface, KeywordOnly keyword_only,
            const std::function<void(ListedSymbol&&)>& take) const override {
    GoldenApi api(files);
    std::vector<Held> goldens;
    for (const LoadedFile& file : files.files(kGoldenType)) goldens.push_back(held_in(file));
    list_symbols(api, goldens, surface, keyword_only, take);
  }
  std::shared_ptr<const ApiModel> model(FileSet& files, KeywordOnly /*keyword_only*/) const override {
    return std::make_shared<GoldenApi>(files);
  }
  std::vector<const RuleInfo*> kinds() const override { return python_kinds(); }
  std::vector<Shorthand> shorthands() const override {
    const Shorthand& usual = kTensorFlowShorthand;
    std::vector<Shorthand> all = {usual};
    for (const std::string& start : {usual.written, usual.stands_for}) {
      for (const char* version : {"v1", "v2"})
        all.push_back({start + ".compat." + version, usual.stands_for, version});
    }
    return all;
  }

 private:
  std::unique_ptr<BlockCache> blocks_;
};

}  // namespace

std::unique_ptr<const ApiFormat> make_format(bool plain) {
  return std::make_unique<const GoldenFormat>(plain);
}

}  // namespace gitapi::formats::golden
