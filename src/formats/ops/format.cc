#include "formats/ops/format.h"

#include "formats/ops/compare.h"
#include "formats/ops/read/api_def.h"
#include "formats/ops/rules/rules.h"
#include "formats/shared/text_proto_files.h"

namespace gitapi::formats::ops {
namespace {

class OpFormat : public ApiFormat {
 public:
  explicit OpFormat(bool plain) : cache_(plain ? nullptr : std::make_unique<OpCache>()) {}

  std::string_view name() const override { return "ops"; }
  const Filing& filing() const override { return text_proto_filing(); }
  bool reads(const FileType& type) const override { return &type == &kApiDefType || &type == &kOpListType; }
  SharedFile read(std::string_view bytes) const override { return read_op_file(bytes); }
  Judgement compare(const Differences& differences) const override {
    return compare_ops(differences, cache_.get());
  }
  std::vector<const RuleInfo*> kinds() const override { return all_op_kinds(); }

  void list(FileSet& files, const std::string& surface, KeywordOnly /*keyword_only*/,
            const std::function<void(ListedSymbol&&)>& take) const override {
    const auto listed = [&](const auto& op, std::string_view file_name, bool hidden) {
      return ListedSymbol{.symbol = op.name,
                          .subject = Subject::kDefinition,
                          .stability = stability_of_op(op.name, {}, hidden),
                          .surface = surface,
                          .file = files.path_of(file_name),
                          .line = op.line};
    };
    for (const LoadedFile& file : files.files(kApiDefType)) {
      for (const ApiDef& op : loaded_as<ApiDefFile>(file).content->ops) {
        ListedSymbol symbol = listed(op, file.name, op.visibility > Visibility::kVisible);
        symbol.deprecation = deprecation_of(op);
        for (const Endpoint& endpoint : op.endpoints) {
          if (is_deprecated(endpoint)) symbol.deprecated_parts.push_back(endpoint.name);
        }
        take(std::move(symbol));
      }
    }
    if (files.find(kOpListName, kOpListType).content == nullptr) return;
    const OpLists lists = read_op_lists("", files.bytes(kOpListName).bytes, nullptr);
    for (const OpDef& op : lists.after.ops) {
      ListedSymbol symbol = listed(op, kOpListName, false);
      symbol.signature = signature_of(op);
      symbol.deprecation = op.deprecation;
      take(std::move(symbol));
    }
  }

 private:
  std::unique_ptr<OpCache> cache_;
};

}  // namespace

std::unique_ptr<const ApiFormat> make_format(bool plain) { return std::make_unique<const OpFormat>(plain); }

}  // namespace gitapi::formats::ops
