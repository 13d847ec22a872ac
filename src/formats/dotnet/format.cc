#include "formats/dotnet/format.h"

#include "formats/dotnet/language.h"
#include "formats/dotnet/layers.h"
#include "formats/dotnet/reader.h"
#include "formats/typed/rules/kinds.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

class PublicApiFiling : public Filing {
 public:
  PublicApiFiling()
      : Filing({".NET's PublicAPI.*.txt", {".txt"}, {}, is_api_file_name, {".cs", ".csproj"}}) {}

  std::optional<std::string> surface_of(std::string_view path) const override {
    const std::string_view project = place_of(path).project;
    return std::string(project.empty() ? "PublicAPI" : project);
  }
  SharedFile explain_unread(std::string_view bytes) const override { return read_public_api(bytes); }
  bool named_like_api_file(std::string_view path) const override { return may_hold(path); }
};

class PublicApiFormat : public TypedFormat {
 public:
  PublicApiFormat() : TypedFormat(kPublicApi, csharp(), source::csharp_layout()) {}

  std::string_view name() const override { return "dotnet"; }
  const Filing& filing() const override {
    static const PublicApiFiling projects;
    return projects;
  }
  SharedFile read(std::string_view bytes) const override { return read_public_api(bytes); }

  std::vector<const RuleInfo*> kinds() const override {
    std::vector<const RuleInfo*> all = common_kinds();
    all.insert(all.end(), {&kEnumValue.renamed, &kEnumValue.changed, &kParamRenamed, &kParamDefaultChanged,
                           &kTypeParamsChanged, &kValueChanged, &kNullabilityChanged, &kSymbolShipped,
                           &kStabilityChanged});
    return all;
  }

  Module assemble(const Files& files, const std::string& project,
                  const Files& /*other_side*/) const override {
    return assemble_project(files, project);
  }
  std::string_view root_of(std::string_view path) const override { return place_of(path).project; }
};

}  // namespace

std::unique_ptr<const ApiFormat> make_format(bool /*plain*/) { return std::make_unique<PublicApiFormat>(); }

}  // namespace gitapi::formats::dotnet
