#pragma once

#include <initializer_list>
#include <string_view>

#include "gitapi/model/object_id.h"

namespace gitapi::git {

// The SHA-1 of the parts, one after another. OpenSSL's is several times as fast as libgit2's.
ObjectId digest_of(std::initializer_list<std::string_view> parts);

}  // namespace gitapi::git
