#pragma once

#include <optional>
#include <vector>

#include "formats/typed/verdict.h"

// The files have no base types, so these come from the source.
namespace gitapi::formats::dotnet {

struct Bases {
  std::vector<typed::Version> listed;  // those that the repository's files have, the nearest first
  bool has_foreign_class = false;
};

// Nothing where the source is absent or lacks the type.
std::optional<Bases> bases_of(const typed::Version& type);

// The nearest class above it that has a member with this one's key.
typed::Version find_in_bases(const Bases& bases, const typed::Member& member);

// What an edit does that can break only derived types: nothing, where no other assembly can have one. `owed`
// is a member that they must now implement.
typed::Harm harm_to_derived_types(const typed::Versions& type, const typed::Member* owed = nullptr);

}  // namespace gitapi::formats::dotnet
