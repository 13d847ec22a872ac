#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "impact/code/project.h"
#include "impact/resolve/api.h"

// Where a value leads, through the user's modules and classes, in the library's old version.
namespace gitapi::impact {

// One of the library's symbols on the way.
struct Step {
  static constexpr int kElsewhere = -1;
  const Symbol* symbol = nullptr;
  int depth = kElsewhere;  // how many attributes and calls follow it in the value, where it is part of that
  bool is_named = true;    // the value has its own name, and not one that the user's code gave it
};

// A class or a function of the user's.
struct Own {
  const ProjectFile* file = nullptr;
  std::size_t number = 0;

  bool operator==(const Own&) const = default;
  const ScannedClass& as_class() const { return file->scan.classes[number]; }
  const ScannedFunction& as_function() const { return file->scan.functions[number]; }
};

// A name that is asked of a class or an instance, where a subclass may answer instead.
struct Lookup {
  Own own_class;
  const Symbol* library_class = nullptr;  // where the class is not the user's
  std::string_view name;
  bool is_super = false;
};

struct Target;
using Targets = std::vector<Target>;  // any of these; none for None

struct Target {
  enum class Kind : std::uint8_t {
    kAnything,
    kUnrelated,    // certainly not the library's; `text` has a literal or the name of a builtin
    kOtherModule,  // of a third party, which may pass the library's objects on
    kOwnModule,
    kOwnClass,
    kOwnFunction,
    kLibrary,
    // These five have their contents as the first of `arguments`.
    kSequence,
    kMapping,
    kItem,   // as in Term
    kGiver,  // a call of it gives them
    kType,   // as in Term
  };
  enum class Form : std::uint8_t { kItself, kInstance, kSuper };

  Kind kind = Kind::kAnything;
  Form form = Form::kItself;
  bool goes_further = false;  // the value does not end at the last symbol
  bool is_bound = false;      // the last symbol was reached through an instance
  bool is_certain = true;     // it is proved, and not only likely, so a fix may rely on it
  bool is_doubtful = false;   // it is one of several guesses, so a use of it is at most at risk
  bool is_optional = false;   // it comes from an import whose failure the code handles
  bool is_starred = false;    // `import *` brought its first name
  bool crosses_files = false;
  int missing_depth = Step::kElsewhere;
  std::string_view missing;  // the name that the last symbol lacks, or a changed one on an unknown value
  std::string_view text;
  const OwnModule* module = nullptr;
  Own own;  // for the library's member, the user's class through which it was reached

  const Symbols* symbols = nullptr;
  std::vector<Step> steps;
  std::string_view chosen_root;  // "v1", where the code chose the surface through `compat`
  std::vector<Lookup> lookups;
  std::shared_ptr<const std::vector<Targets>> arguments;  // of a generic class
  // Where a function or an attribute gave the first step, which is a class: that, and the class that it gives
  // in the new version, if that is known.
  const Symbol* source = nullptr;
  const Symbol* successor = nullptr;
  const Symbol* alternative =
      nullptr;  // another class that it may have given, for the members that only that has

  const Symbol* last() const { return steps.empty() ? nullptr : steps.back().symbol; }
  bool ends_in_library() const { return kind == Kind::kLibrary && !goes_further; }
  bool is_class() const {
    return kind == Kind::kOwnClass || (ends_in_library() && last()->subject == Subject::kClass);
  }
  // The library's attribute, whose own attributes are those of its value.
  bool holds_value() const;
  const Targets& contents() const { return arguments->front(); }
  // A name of this surface as the code has to write it.
  std::string written(const std::string& name) const;
  // One more attribute or call follows.
  void deepen();
  // Takes over what limits the value that it was got from.
  void derive_from(const Target& origin);
};

Target holder_of(Target::Kind kind, Targets contents);

// Past a limit, the rest count as one that is unknown.
void add_targets(Targets& all, Targets more);

// For a value that the user's code has bound to a name of its own, or returned.
Targets under_own_name(Targets targets, bool crosses_files);

}  // namespace gitapi::impact
