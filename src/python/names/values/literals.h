#pragma once

#include <optional>
#include <string>

#include "python/names/resolve/resolver.h"

// Values as text, whatever their spelling and whichever constants they go through.
namespace gitapi::python::names {

struct Literal {
  std::string type;  // "int", or "enum Color"
  std::string text;  // as repr() gives it; abridged where it is too large, and empty where it is not known
};

// Nothing where the expression is no literal, display or member of an enum.
std::optional<Literal> literal_of(Resolver& resolver, const Site& site, const Expr& expr);

// Its text, not abridged. Empty where that is not known.
std::string whole_literal(Resolver& resolver, const Site& site, const Expr& expr);

inline constexpr std::size_t kLongestShownString = 200;

// Stands for a value that is too large to show: "<dict 5f3c9a1e>", with a digest that goldens may store.
std::string abridged(std::string_view type, std::string_view text);

// Whether a later statement may change what the variable holds.
bool is_changed_later(Slot& variable);

bool is_enum_member(const Value& value);

// A literal's text, or a name in angle brackets, as docs/recorded-format.md describes.
std::string spell_default(Resolver& resolver, const Site& site, const Expr& expr);

}  // namespace gitapi::python::names
