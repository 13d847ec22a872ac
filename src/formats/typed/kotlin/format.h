#pragma once

#include "formats/typed/format.h"
#include "formats/typed/kotlin/filing.h"

namespace gitapi::formats::typed::kotlin {

// What Kotlin's formats share. A change that an earlier one of them found is told as that one's.
class KotlinFormat : public TypedFormat {
 public:
  KotlinFormat(const FileType& type, const Language& dialect)
      : TypedFormat(type, dialect, source::kotlin_layout()), own_type_(type) {}

  const Filing& filing() const override { return dump_filing(); }
  std::vector<const RuleInfo*> kinds() const override;
  Files files_of(FileSet& files) const override { return files_of_type(files, own_type_); }
  std::string_view root_of(std::string_view path) const override { return take_apart(path).module; }
  // One API for each target that the paths name.
  Module assemble(const Files& files, const std::string& name, const Files& other_side) const override;

 protected:
  Files companions_of(FileSet& files) const override;
  void finish(const std::deque<ModulePair>& modules, const Differences& differences,
              Judgement& judgement) const override;

 private:
  static Files files_of_type(FileSet& files, const FileType& type);

  const FileType& own_type_;
};

}  // namespace gitapi::formats::typed::kotlin
