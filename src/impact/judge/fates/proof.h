#pragma once

#include <string_view>

#include "impact/resolve/api.h"

// What --fix may rely on. A finding also pairs names that are merely alike, such as archive_user and
// delete_user, and a report may repeat that guess. A rewrite may not.
namespace gitapi::impact {

// The same letters, but for case and underscores. Any other word may turn the meaning: verify, skip_verify.
bool is_same_keyword(std::string_view before, std::string_view after);

// Whether a fix may write the name: it is public and not deprecated, and an import reaches its module.
bool may_be_written(const Symbol& symbol);

// Whether both names stood for one object on the old side.
bool was_same_object(const Symbol& gone, const Symbol& other);

// Whether every use of the first works in the same way on the second, as far as their reader tells.
bool has_same_shape(const Symbol& gone, const Symbol& came);

// Whether `came` is what `gone` was: the same object, or the one thing of its name, moved as it was.
bool is_proved_rename(const Symbol& gone, const Symbol& came);

}  // namespace gitapi::impact
