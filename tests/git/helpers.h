#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "gitapi/git/revisions.h"
#include "gitapi/model/error.h"
#include "support/test_repo.h"

namespace gitapi::git {

using test::TestRepo;
using Words = std::vector<std::string>;

inline ObjectId id_from(const std::string& hex) { return ObjectId::from_hex(hex).value(); }

// Matches a function that throws an Error with these words.
inline auto fails_with(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

}  // namespace gitapi::git
