#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Signatures and calls stay data until a report prints them.
namespace gitapi {

struct Shorthand;

struct Parameter {
  enum class Passing { kEitherWay, kByPosition, kByKeyword };
  std::string name;                          // empty where the file does not record it
  std::optional<std::string> default_value;  // as the file records it
  std::string type;                          // with any modifier, as in "ref int"
  Passing passing = Passing::kEitherWay;
  bool operator==(const Parameter&) const = default;
};

struct Signature {
  std::vector<Parameter> params;  // a receiver included
  std::string varargs;            // names; empty where there is none
  std::string kwargs;
  std::string result;
  bool operator==(const Signature&) const = default;
};

// One item of a printed parameter list.
struct SignaturePiece {
  std::string_view param;  // empty for a marker, such as Python's `*`
  std::string text;
};

// How a language writes signatures and calls. Its format supplies one.
struct Spelling {
  std::vector<SignaturePiece> (*pieces)(const Signature& signature,
                                        std::span<const Parameter> shown) = nullptr;
  std::string_view result_sign;          // between the list and the result
  const Shorthand* shorthand = nullptr;  // that its calls are written with
};

// A signature as its callers see it. A default one is unknown, and prints as nothing.
struct SpelledSignature {
  std::shared_ptr<const Signature> data;
  const Spelling* spelling = nullptr;
  std::size_t receivers = 0;  // leading parameters that no caller passes

  bool empty() const { return data == nullptr; }
  std::span<const Parameter> params() const;
  std::vector<SignaturePiece> pieces() const;
  // "(x, y, name=None)", and the result where there is one.
  std::string text() const;
  bool operator==(const SpelledSignature& other) const;
};

// A call that shows a break. It names no symbol, since it holds for every name of the callable.
struct Call {
  // What the caller writes before the arguments: "lib.f", "lib.C" for a constructor, or "lib.C(...).f".
  enum class Target { kSymbol, kOwner, kInstance };
  const Spelling* spelling = nullptr;
  Target target = Target::kSymbol;
  std::vector<std::string> positional;  // each value is called after the parameter that took it
  std::vector<std::string> keywords;

  std::string text(std::string_view symbol) const;
};

}  // namespace gitapi
