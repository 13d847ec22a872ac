#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_model.h"
#include "gitapi/model/filing.h"
#include "gitapi/model/names.h"
#include "gitapi/model/review.h"
#include "gitapi/model/surface.h"

// The seam. All that knows a file format or a language lies behind ApiFormat.
namespace gitapi {

// What is known of a comparison from outside its files.
struct Hints {
  std::string_view commit_message;
  Renames in_between;  // by the commits between the two sides
  Renames of_stories;  // by an earlier format, of the symbols that others are generated from
};

// The policy's globs for the functions that take only keywords.
using KeywordOnly = std::span<const std::string>;

// All that one format has to judge in one comparison.
struct Differences {
  std::span<const Surface> surfaces;  // those with a changed file of this format
  TreeView& before;
  TreeView& after;
  Hints& hints;
  KeywordOnly keyword_only;
  std::span<Change> earlier;  // what the formats before this one have found
};

struct Judgement {
  std::vector<Change> changes;
  std::vector<Diagnostic> diagnostics;
  std::set<std::string> material;  // the paths of the files that differ by more than noise
  // What the changes' Kinship points into, besides the files.
  std::vector<std::shared_ptr<const void>> borrowed;

  void take(Judgement&& other);
};

// Adds a file's error. Its warning counts only without one, and on the new side, where it can be mended.
void report_problems(const std::string& path, Side side, const std::optional<Problem>& error,
                     const std::optional<Problem>& warning, std::vector<Diagnostic>& diagnostics);

// One name that a side has.
struct ListedSymbol {
  std::string symbol;
  Subject subject = Subject::kSymbol;
  std::string shown;           // as in Occurrence
  SpelledSignature signature;  // a class has none: its constructor is listed under it
  std::string type;
  std::vector<std::string> lineage;        // of a class: what implements it, then its bases
  std::string alias_key;                   // equal for two names of one thing, as far as the files tell
  bool alias_is_exact = false;             // the files record which names are one object
  bool unlisted = false;                   // it can be reached, and is not advertised
  std::string see;                         // the symbol that holds its record, where it has none of its own
  std::optional<std::string> deprecation;  // its message; a member need not repeat its owner's
  bool is_importable = true;               // false for a module that is only an attribute of its parent
  std::vector<std::string> deprecated_parts;  // such as parameters
  std::string overload;                       // as in Edit
  bool unshipped = false;                     // as in Occurrence
  enum class Receiver { kNone, kInstance, kClass } receiver = Receiver::kNone;
  Stability stability = Stability::kStable;
  std::string surface;
  std::string_view format;
  std::string file;
  int line = 1;
};

// One is made for each engine, and may keep caches. Safe to share by threads.
class ApiFormat {
 public:
  virtual ~ApiFormat() = default;
  virtual std::string_view name() const = 0;
  // Which paths may be its files, which surface each is part of, and what their names may mention.
  virtual const Filing& filing() const = 0;
  virtual bool reads(const FileType& type) const = 0;
  // Null where the content is not of this format. Bad content never throws.
  virtual SharedFile read(std::string_view bytes) const = 0;
  virtual Judgement compare(const Differences& differences) const = 0;
  // Gives every symbol that its files in the set have, in any order.
  virtual void list(FileSet& files, const std::string& surface, KeywordOnly keyword_only,
                    const std::function<void(ListedSymbol&&)>& take) const = 0;
  // Null where it has none. It may borrow from the set.
  virtual std::shared_ptr<const ApiModel> model(FileSet& /*files*/, KeywordOnly /*keyword_only*/) const {
    return nullptr;
  }
  virtual std::vector<const RuleInfo*> kinds() const = 0;
  // What users type for the starts of its symbols.
  virtual std::vector<Shorthand> shorthands() const { return {}; }
};

using Formats = std::vector<std::unique_ptr<const ApiFormat>>;

}  // namespace gitapi
