#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_format.h"
#include "gitapi/model/api_model.h"
#include "gitapi/model/python_scope.h"
#include "gitapi/model/source_tree.h"

// The seam for a format that reads source. Its surfaces are whole subtrees, its names come from paths, and a
// change may show in a file that did not change.
namespace gitapi {

// Which of a side's names to read.
struct SourceScope {
  // The packages that are API, by their dotted names, sorted. The first part of each is its surface.
  std::span<const std::string> packages;
  const PythonScope& policy;  // the same for as long as the format lives
  KeywordOnly keyword_only;
};

struct SourceDifferences {
  const SourceTree& before;
  const SourceTree& after;
  std::span<const SourceDifference> changed;  // of the whole trees; never empty
  // The packages are all that either side has, changed or not, but for those that API files judge.
  SourceScope scope;
  Hints& hints;
  bool may_use_thread = false;
  // Where there are any, `before` is another parent of a merge, and all that is wanted is how these symbols
  // differ.
  std::span<const std::string> only;  // sorted
};

// One is made for each engine, and may keep caches, which never change a result. Safe to share by threads.
class SourceFormat {
 public:
  virtual ~SourceFormat() = default;
  virtual std::string_view name() const = 0;
  // Never null. Bad content never throws. `like` is null, or what it gave for another version of the file,
  // which may save work and never changes the result.
  virtual SharedFile read(std::string_view bytes, const SharedFile& like) const = 0;
  // It reports the files that it needed and could not read, and counts them as material.
  virtual Judgement compare(const SourceDifferences& differences) const = 0;
  // Gives every symbol, in any order, and returns what could not be read.
  virtual std::vector<Diagnostic> list(const SourceTree& side, const SourceScope& scope,
                                       const std::function<void(ListedSymbol&&)>& take) const = 0;
  // Of the packages of one surface.
  virtual std::shared_ptr<const ApiModel> model(const SourceTree& side, const SourceScope& scope) const = 0;
  virtual std::vector<const RuleInfo*> kinds() const = 0;
};

}  // namespace gitapi
