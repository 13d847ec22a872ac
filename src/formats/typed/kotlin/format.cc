#include "formats/typed/kotlin/format.h"

#include <map>

#include "formats/typed/kotlin/adoption.h"
#include "formats/typed/rules/kinds.h"

namespace gitapi::formats::typed::kotlin {

// An empty klib dump reads as an empty JVM dump, and is none.
TypedFormat::Files KotlinFormat::files_of_type(FileSet& files, const FileType& type) {
  const auto is_no_klib = [](std::string_view path) { return !path.ends_with(".klib.api"); };
  return TypedFormat::files_of(files, type, &type == &kKlibDump ? nullptr : +is_no_klib);
}

std::vector<const RuleInfo*> KotlinFormat::kinds() const {
  std::vector<const RuleInfo*> all = common_kinds();
  all.insert(all.end(), {&kFunctionAdded, &kFunctionRemoved, &kBaseAdded, &kBaseRemoved, &kMemberHidden,
                         &kMemberRevealed, &kEntryPointRemoved});
  return all;
}

Module KotlinFormat::assemble(const Files& files, const std::string& name,
                              const Files& /*other_side*/) const {
  std::map<std::string_view, std::pair<Api::Blocks, Place>> targets;
  for (const auto& [path, dump] : files) {
    auto& [blocks, place] = targets[take_apart(path).target];
    place = {path};
    for (const Listing::Block& block : dump->blocks) {
      // A dump is sorted, as a rule.
      std::vector<Listed>& lines = blocks.try_emplace(blocks.end(), block.key)->second;
      lines.reserve(block.lines.size());
      for (const Line& line : block.lines)
        lines.push_back({line.text, {path, line.number}, Status::kShipped, dump->annotated});
    }
  }
  Module module;
  for (auto& [target, parts] : targets) {
    Api& api =
        *module.emplace_back(std::make_unique<Api>(language, std::string(target), std::move(parts.first)));
    api.module = name;
    api.surface = target.empty() ? name : std::string(target) + "/" + name;
    api.place = parts.second;
    api.lists_annotations = &own_type_ == &kSignatureFile;
  }
  return module;
}

TypedFormat::Files KotlinFormat::companions_of(FileSet& files) const {
  Files companions;
  for (const FileType* type : {&kJvmDump, &kSignatureFile}) {
    for (const auto& file : type != &own_type_ ? files_of_type(files, *type) : Files()) {
      if (!file.content->blocks.empty()) companions.push_back(file);
    }
  }
  return companions;
}

void KotlinFormat::finish(const std::deque<ModulePair>& /*modules*/, const Differences& differences,
                          Judgement& judgement) const {
  adopt_findings(differences.earlier, judgement.changes);
}

}  // namespace gitapi::formats::typed::kotlin
