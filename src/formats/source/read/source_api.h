#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/source/read/snapshot.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/python_api.h"

namespace gitapi::formats::source {

// Some packages of a snapshot. It gives each class its public names, and finds files and lines, only as far
// as it is asked.
class SourceApi : public python::PythonApi {
 public:
  // `owner` keeps the tree's reader alive, where nothing else does.
  SourceApi(SharedSnapshot snapshot, SourceTree tree, std::vector<std::string> packages, PythonScope policy,
            std::shared_ptr<const void> owner = nullptr);

  bool exists() override;
  python::Held find(std::string_view path) override;
  const std::vector<python::Held>& modules() override;
  const std::vector<python::Held>& classes() override;
  python::Location locate(const python::Held& owner, const python::PlacedMember* member) override;
  bool may_hide(std::string_view path) override;
  std::optional<python::BodyEvidence> body_of(const python::Member& callable) override;
  std::optional<python::ValueEvidence> value_of(const python::Member& constant) override;
  std::vector<python::Held> public_classes(std::string_view implementation) override;
  python::Held find_class(std::string_view implementation) override;
  std::string handed_out_by(std::string_view implementation) override;

  const Snapshot& snapshot() const { return *snapshot_; }
  bool is_public(const names::ModuleApi& module) const;
  // With the module and the export, for each public name of a class.
  void for_each_export(
      const std::function<void(const names::ModuleApi&, const names::ModuleApi::Export&)>& visit);
  // The classes that have no public name, and that something public hands out.
  std::vector<python::Held> handed_out();

 private:
  template <typename Evidence>
  using Question = std::optional<Evidence> (names::Library::*)(const std::string&, std::string_view);
  template <typename Evidence>
  std::optional<Evidence> evidence_on(const python::Member& member, Question<Evidence> question);
  struct Files {
    ModulePaths paths;
    names::SharedOutline code;
    names::SharedOutline stub;
  };
  struct Definition {
    std::string module;
    python::Location location;
  };

  const std::vector<const names::ModuleApi*>& public_modules();
  void for_each_name_of(std::string_view implementation,
                        const std::function<void(const std::string&)>& visit);
  bool has_public_name(std::string_view implementation);
  const python::Namespace* exported_as(std::string_view path) const;
  python::Held named(const python::Namespace& type, std::string_view path, bool is_unlisted);
  const Files& files_of(std::string_view module);
  std::optional<Definition> definition_of(std::string_view origin);
  python::Location file_of(std::string_view module);

  SharedSnapshot snapshot_;
  SourceTree tree_;
  std::vector<std::string> packages_;
  PythonScope policy_;
  std::shared_ptr<const void> owner_;
  std::optional<std::vector<const names::ModuleApi*>> public_modules_;
  std::optional<std::vector<python::Held>> modules_;
  std::optional<std::vector<python::Held>> classes_;
  std::unordered_map<std::string, python::Namespace, TextHash, std::equal_to<>> named_;
  std::unordered_map<std::string, Files, TextHash, std::equal_to<>> files_;
  std::unordered_map<std::string, std::optional<Definition>, TextHash, std::equal_to<>> definitions_;
  std::unique_ptr<names::Library> bodies_;
  int giver_searches_ = 0;
};

}  // namespace gitapi::formats::source
