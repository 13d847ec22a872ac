#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/typed/source/sources.h"
#include "formats/typed/verdict.h"

// What the source says of a declaration that an API file lists. Each question may read files, so it is
// asked only for a finding that needs the answer.
namespace gitapi::formats::typed::source {

// Empty where the source is absent or lacks it. There are several for a type in parts, and for overloads that
// the file's types do not tell apart.
std::vector<Found> declarations_of(const Version& version, Sources::Reach furthest = Sources::Reach::kAll);
// The same, from the source of another side.
std::vector<Found> declarations_in(Sources& sources, const Version& version,
                                   Sources::Reach furthest = Sources::Reach::kAll);
// By its dotted name, whether or not a file lists it.
std::vector<Found> find_type(Sources& sources, std::string_view symbol, std::optional<std::size_t> arity = {},
                             Sources::Reach furthest = Sources::Reach::kAll);

// Whether it has one of the marks. Nothing where the source does not settle that.
std::optional<bool> is_marked(const Version& version, unsigned any_of);

// Whether other modules can see it, and the other side has each file that declares it, unchanged.
bool is_untouched(const Version& version, Sources& other_side);

// The parameters of the one declaration that matches the member's, or null.
const std::vector<DeclaredParam>* declared_parameters(const Version& member);

// Of an annotation's property, whose default is that of the constructor's parameter.
std::optional<bool> has_default(const Version& property);

// The dotted names that a name may stand for where it is written, the likeliest first.
std::vector<std::string> meanings_of(std::string_view name, const Found& where);

}  // namespace gitapi::formats::typed::source
