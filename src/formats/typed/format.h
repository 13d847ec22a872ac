#pragma once

#include <deque>
#include <string>
#include <vector>

#include "formats/typed/language.h"
#include "formats/typed/lines/listing.h"
#include "formats/typed/source/library.h"
#include "gitapi/model/name_search.h"

namespace gitapi::formats::typed {

// A format whose surface is a module or a project with all its targets.
class TypedFormat : public ApiFormat, public NameSearch {
 public:
  using Files = std::vector<Loaded<Listing>>;  // each is named by its whole path

  TypedFormat(const FileType& type, const Language& its_language, const source::Layout& layout)
      : language(its_language), type_(type), library_(layout) {}

  bool reads(const FileType& type) const override { return &type == &type_; }
  Judgement compare(const Differences& differences) const override;
  void list(FileSet& files, const std::string& surface, KeywordOnly keyword_only,
            const std::function<void(ListedSymbol&&)>& take) const override;
  void list_some(FileSet& files, const std::string& surface, const Wanted& wanted,
                 const std::function<void(ListedSymbol&&)>& take) const override;
  bool may_change(const Surface& surface, const Wanted& wanted) const override;

  virtual Files files_of(FileSet& files) const { return files_of(files, type_); }
  // `other_side` is empty outside a comparison.
  virtual Module assemble(const Files& files, const std::string& name, const Files& other_side) const = 0;
  // The folder that holds the source of a file's module.
  virtual std::string_view root_of(std::string_view path) const = 0;
  source::Library& library() const { return library_; }

  const Language& language;

 protected:
  // The kinds that all these formats give, to which each adds its own.
  static std::vector<const RuleInfo*> common_kinds();
  static Files files_of(FileSet& files, const FileType& type, bool (*wanted)(std::string_view) = nullptr);

  // The files of other formats that describe the same module, and those of them that can take this one's
  // place.
  virtual Files companions_of(FileSet& /*files*/) const { return {}; }
  virtual Files substitutes_of(FileSet& files) const { return companions_of(files); }
  virtual void finish(const std::deque<ModulePair>& /*modules*/, const Differences& /*differences*/,
                      Judgement& /*judgement*/) const {}

 private:
  bool is_first_of_its_kind(const Surface& surface) const;

  const FileType& type_;
  mutable source::Library library_;
};

}  // namespace gitapi::formats::typed
