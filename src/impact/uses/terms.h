#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

// What an expression may stand for, in terms of the file's imports, classes and functions. Nothing here knows
// the library or another file: resolve/ does.
namespace gitapi::impact {

// The number of a term in its file. Equal terms have one number.
using Value = std::uint32_t;

inline constexpr Value kNothing = 0;  // None, or not bound. No use of it can work, so it hides nothing
inline constexpr Value kUnknown = 1;
inline constexpr Value kForeign = 2;  // certainly not the library's

struct Term {
  enum class Kind : std::uint8_t {
    kNone,       // one of the three above
    kLiteral,    // `name`, as it is written
    kBuiltin,    // `name`, which the file does not bind
    kModule,     // the top-level module `name`
    kPackage,    // of a relative import with `other` dots
    kClass,      // the file's class number `other`
    kFunction,   // the file's function number `other`
    kAttribute,  // `name` of `base`
    kCall,       // the result of calling `base` with the arguments `other`
    kArgument,   // `other`, after the arguments `base`; `name` is its keyword, * or **
    kInstance,   // of the class `base`, with the type arguments `other`
    kSuper,      // what super() gives in the class `base`
    kStarred,    // `name` of the module `base` if `import *` brings it, and else `other`
    kOptional,   // `base`, bound only where an import works or under some versions
    kSequence,   // it holds or yields `base`
    kMapping,    // its values are `base`
    kItem,       // among the values of a field: if that is a list or dict, it also holds `base`
    kType,       // a type alias or a type variable, whose instances are `base`
    kEither,     // `base` or `other`
  };
  Kind kind = Kind::kNone;
  bool from_library = false;  // it starts at one of the library's top-level modules
  std::uint16_t height = 0;
  Value base = kNothing;
  Value other = kNothing;
  std::string_view name;

  bool is(Kind what) const { return kind == what; }
};

// What a call passes, or what an override can take.
struct Arguments {
  std::size_t positional = 0;  // before any *args
  std::vector<std::string> keywords;
  bool more_positions = false;
  bool more_keywords = false;
  std::vector<Value> values;  // of those positions, then of the keywords

  bool is_open() const { return more_positions || more_keywords; }
};

class Terms {
 public:
  // Names that lie in `text` are borrowed, and others are copied.
  explicit Terms(std::string_view text);
  Terms() : Terms(std::string_view()) {}

  const Term& operator[](Value value) const { return terms_[value]; }
  std::size_t size() const { return terms_.size(); }
  Arguments arguments(Value last) const;
  // "lib.audio" for a module and its attributes, and otherwise empty.
  std::string dotted(Value value) const;

  Value make(Term term);
  Value join(Value a, Value b);
  std::string_view keep(std::string_view name);
  // Frees what only `make` needs.
  void finish();

 private:
  Value& slot_of(const Term& term);
  bool offers(Value choice, Value value) const;

  std::string_view text_;
  std::vector<Term> terms_;
  std::vector<Value> slots_;  // a hash table of them
  std::deque<std::string> copies_;
};

}  // namespace gitapi::impact
