#include "formats/python/listing.h"

#include <unordered_map>
#include <unordered_set>

#include "formats/python/rules/rules.h"
#include "formats/python/rules/stability.h"
#include "formats/python/spelling.h"

namespace gitapi::formats::python {
namespace {

Subject subject_of(const Member& member, const Golden& parent) {
  switch (member.kind) {
    case Member::Kind::kModule:
      return Subject::kModule;
    case Member::Kind::kClass:
      return Subject::kClass;
    case Member::Kind::kCallable:
      return parent.body == Golden::Body::kModule ? Subject::kFunction : Subject::kMethod;
    case Member::Kind::kField:
      return Subject::kField;
    case Member::Kind::kEnumValue:
      return Subject::kEnumValue;
    default:
      return Subject::kAttribute;
  }
}

// The goldens do not say which functions take only keywords.
void allow_only_keywords(SpelledSignature& signature) {
  Signature changed = *signature.data;
  for (Parameter& param : std::span(changed.params).subspan(signature.receivers))
    param.passing = Parameter::Passing::kByKeyword;
  signature.data = std::make_shared<const Signature>(std::move(changed));
}

std::optional<std::string> deprecation_of(const Facts* facts) {
  return facts == nullptr || facts->deprecated.empty() ? std::nullopt : std::optional(facts->deprecated);
}

struct GoldenLister {
  void add(ListedSymbol&& listed, int line) const {
    listed.stability = stability_of_symbol(listed.symbol, {});
    listed.surface = surface;
    listed.file = file;
    listed.line = line;
    take(std::move(listed));
  }

  void add_members(const Golden& golden, const std::string& path) {
    add_members(golden, golden.members, path);
    add_members(golden, golden.unlisted_members, path);
  }

  void add_members(const Golden& golden, const std::vector<PlacedMember>& members, const std::string& path) {
    for (const auto& [member, line] : members) {
      const std::string name = path + "." + member->name;
      // A function may hide a module of its name.
      if (own_goldens.contains(name) && !(golden.recorded && member->kind == Member::Kind::kCallable)) {
        entries[name] = &member->facts();
        continue;
      }
      const bool in_class = golden.body != Golden::Body::kModule;
      ListedSymbol listed{
          .symbol = name,
          .subject = subject_of(*member, golden),
          .signature = spelled(member, in_class),
          .type = member->type,
          .alias_key = in_class && !golden.recorded ? std::string() : alias_key(nullptr, member.get()),
          .alias_is_exact = golden.recorded,
          .unlisted = golden.unlisted || member->facts().unlisted,
          .see = member->facts().see,
          .deprecation = deprecation_of(&member->facts()),
          .is_importable = member->facts().see.empty() && !member->facts().foreign};
      if (listed.signature.receivers > 0) {
        const bool takes_class = binding_of(*member) == Binding::kClass;
        listed.receiver = takes_class ? ListedSymbol::Receiver::kClass : ListedSymbol::Receiver::kInstance;
      }
      if (!listed.signature.empty() && takes_only_keywords(name, keyword_only))
        allow_only_keywords(listed.signature);
      add(std::move(listed), line);
      if (member->nested != nullptr) add_members(*member->nested, name);
    }
  }

  const std::string& surface;
  KeywordOnly keyword_only;
  const std::function<void(ListedSymbol&&)>& take;
  std::unordered_set<std::string_view> own_goldens;
  std::string file;
  std::unordered_map<std::string, const Facts*> entries;  // what its parent says of each golden
};

}  // namespace

void list_goldens(FileSet& files, const std::string& surface, KeywordOnly keyword_only,
                  const std::function<void(ListedSymbol&&)>& take) {
  const std::vector<LoadedFile> goldens = files.files(kGoldenType);
  GoldenLister lister{surface, keyword_only, take};
  for (const LoadedFile& file : goldens)
    lister.own_goldens.insert(loaded_as<GoldenFile>(file).content->golden.path);
  for (const LoadedFile& file : goldens) {
    const Golden& golden = loaded_as<GoldenFile>(file).content->golden;
    lister.file = files.path_of(file.name);
    lister.add_members(golden, golden.path);
  }
  for (const LoadedFile& file : goldens) {
    const Golden& golden = loaded_as<GoldenFile>(file).content->golden;
    const Facts* entry = lister.entries[golden.path];
    lister.file = files.path_of(file.name);
    lister.add({.symbol = golden.path,
                .subject = golden.body == Golden::Body::kModule ? Subject::kModule : Subject::kClass,
                .lineage = golden.lineage,
                .alias_key = alias_key(&golden, nullptr),
                .alias_is_exact = golden.recorded,
                .unlisted = golden.unlisted,
                .deprecation = deprecation_of(entry),
                .is_importable = entry == nullptr || !entry->recorded || entry->origin == golden.path},
               golden.line);
  }
}

}  // namespace gitapi::formats::python
