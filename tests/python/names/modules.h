#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "gitapi/model/text.h"
#include "gitapi/python/api/spelling.h"
#include "gitapi/python/names/library.h"

namespace gitapi::test {

inline void add_words(std::string& line, std::initializer_list<std::pair<bool, std::string>> words) {
  for (const auto& [holds, word] : words) line += holds ? " " + word : "";
}

inline std::string types_in(const python::Annotations& call) {
  std::string text;
  for (const auto& [name, type] : call.params) text += " [" + name + ": " + to_text(*type) + "]";
  return call.result != nullptr ? text + " -> " + to_text(*call.result) : text;
}

// Such as "(self, x=1) [x: int] -> str abstract", or ": int = 1 unlisted".
inline std::string text_of(const python::Member& member) {
  using python::Facts;
  using Kind = python::Member::Kind;
  const Facts& facts = member.facts();
  const python::Typing& typing = member.typing();
  std::string line = facts.unsettled                  ? " unsettled"
                     : member.kind == Kind::kModule   ? " module"
                     : member.kind == Kind::kClass    ? " class"
                     : member.kind != Kind::kCallable ? ": " + std::string(type_text(member))
                     : member.signature               ? python::to_python(*member.signature)
                                                      : "(?)";
  line += types_in(typing.call);
  for (const python::Overload& each : typing.overloads)
    line += " | " + python::to_python(each.signature) + types_in(each.annotations);
  add_words(line,
            {{!facts.value.empty(), "= " + facts.value},
             {typing.value != nullptr, typing.value != nullptr ? "[" + to_text(*typing.value) + "]" : ""},
             {typing.inferred != nullptr, typing.inferred != nullptr ? "~" + to_text(*typing.inferred) : ""},
             {facts.binding == python::Binding::kStatic, "static"},
             {facts.async != Facts::Async::kNo, "async"},
             {facts.result == Facts::Result::kGenerator, "generator"},
             {facts.result > Facts::Result::kGenerator, "manager"},
             {facts.abstract, "abstract"},
             {facts.read_only, "read-only"},
             {facts.required, "required"},
             {facts.overrides, "override"},
             {facts.doubtful, "doubtful"},
             {facts.import == Facts::Import::kExplicit, "imported"},
             {facts.import == Facts::Import::kSideEffect, "loaded"},
             {facts.foreign, "foreign"},
             {facts.unlisted, "unlisted"},
             {!facts.old_keywords.empty(), "also " + join(facts.old_keywords, " ")},
             {!facts.deprecated.empty(), "deprecated: " + facts.deprecated}});
  return line;
}

inline void add_lines(const python::Namespace& space, std::set<std::string>& lines) {
  const python::Traits& traits = space.traits();
  std::string line = (space.lineage.empty() ? "module " : "class ") + space.path;
  for (std::size_t i = 1; i < space.lineage.size(); ++i) line += " < " + space.lineage[i];
  for (const python::TypeParameter& each : traits.type_parameters)
    line += " [" + each.name + (each.has_default ? "=]" : "]");
  add_words(line, {{traits.sort == python::Traits::Sort::kProtocol, "protocol"},
                   {!traits.fields.empty(), "(" + join(traits.fields, " ") + ")"},
                   {traits.slots, "slots"},
                   {traits.final, "final"},
                   {traits.open, "open"},
                   {traits.open_state, "open-state"},
                   {traits.unknown_base, "unknown-base"},
                   {!traits.missing.empty(), "lacks " + join(traits.missing, " ")}});
  lines.insert(line);
  for (const auto* members : {&space.members, &space.unlisted_members}) {
    for (const python::PlacedMember& each : *members)
      lines.insert(space.path + "." + each.member->name + text_of(*each.member));
  }
}

// A library over texts. A module's stub goes under its name with "i" behind a space.
class Modules {
 public:
  explicit Modules(bool plain = false, bool thorough = false)
      : reading_(plain ? python::names::Reading::kWhole : python::names::Reading::kInPieces),
        library_({.find = [this](const std::string& name) { return find(name); },
                  .rank =
                      [](const std::string& name) {
                        return name.find("._") == std::string::npos ? python::names::Rank::kPublic
                                                                    : python::names::Rank::kPrivate;
                      },
                  .is_thorough = thorough}) {}

  void write(const std::string& file, const std::string& text) {
    python::names::SharedOutline& outline = outlines_[file];
    outline = python::names::read_outline(text, reading_, outline.get());
    for (std::string name = file.substr(0, file.find(' ')); !name.empty();
         name = std::string(parent_of(name)))
      library_.reload(name);
  }

  python::names::Library& library() { return library_; }
  const python::names::Outline& outline(const std::string& file) const { return *outlines_.at(file); }

  // One for each module, class and member.
  std::set<std::string> lines() {
    std::set<std::string> all;
    for (const auto& [file, outline] : outlines_) {
      const auto api = library_.api_of(file.substr(0, file.find(' ')));
      add_lines(*api->space, all);
      for (const auto& type : api->classes) add_lines(*type, all);
    }
    return all;
  }

 private:
  python::names::ModuleFiles find(const std::string& name) const {
    python::names::ModuleFiles files;
    std::set<std::string> submodules;
    for (const auto& [file, outline] : outlines_) {
      if (file == name || file == name + " i") (file == name ? files.code : files.stub) = outline;
      if (parent_of(file) == name) submodules.emplace(last_part(file.substr(0, file.find(' '))));
    }
    files.exists = files.code != nullptr || files.stub != nullptr;
    files.is_package = !submodules.empty();
    files.submodules.assign(submodules.begin(), submodules.end());
    return files;
  }

  python::names::Reading reading_;
  std::map<std::string, python::names::SharedOutline> outlines_;
  python::names::Library library_;
};

}  // namespace gitapi::test
