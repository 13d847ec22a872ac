#pragma once

#include <string>
#include <string_view>

#include "gitapi/git/repository.h"
#include "gitapi/policy/policy.h"

namespace gitapi::engine {

// With the kinds of every format. A mistake throws Error, as "NAME:LINE: what is wrong".
policy::Policy parse_policy(std::string_view bytes, const std::string& name);

// The blob of the policy file; the zero id where the tree has none.
ObjectId policy_blob(const git::Repository& repository, const ObjectId& tree);

// The default one where the commit has no policy file. With `fetch`, a partial clone gets the file.
policy::Policy committed_policy(const git::Repository& repository, const ObjectId& commit, bool fetch);

}  // namespace gitapi::engine
