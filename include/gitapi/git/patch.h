#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gitapi/git/repository.h"
#include "gitapi/model/review.h"

// The bytes of a changed API file. These may be called from any thread.
namespace gitapi::git {

// A side without the file is empty.
struct Sides {
  Object before;
  Object after;
};

// Nothing where a side is past the size limit. A blob that is absent throws Error.
std::optional<Sides> sides_of(const Repository& repository, const ChangedFile& file);

// A unified diff of two texts, without the lines that name the file.
std::string hunks_between(std::string_view before, std::string_view after);

// As `git diff` prints it.
std::string patch_of(const Repository& repository, const ChangedFile& file);

}  // namespace gitapi::git
