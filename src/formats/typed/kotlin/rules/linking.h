#pragma once

#include <string_view>

#include "formats/typed/pairing/types.h"

// How a linker finds a member, and who can extend a class.
namespace gitapi::formats::typed::kotlin {

// One of the common supertypes of the JDK or of Kotlin's own library, or null.
const Type* platform_type(std::string_view key);

// The member that a type inherits under this key. Empty where no known supertype has one.
Version find_inherited(const Version& type, std::string_view key);
// The type's own, or else the inherited one.
const Member* resolve(const Version& type, std::string_view key);

// Whether other modules can use a constructor that the file leaves in doubt, as far as the source tells.
std::optional<bool> can_be_called(const Version& constructor);

// What an edit does that can break only subclasses: nothing, where the type can have none. `member` is the
// one that was edited, as it is now, which subclasses may also get through a subtype that is open.
Harm harm_to_subclasses(const TypePair& pair, const Member* member, std::string_view why = {});

}  // namespace gitapi::formats::typed::kotlin
