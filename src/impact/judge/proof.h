#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "impact/judge/api.h"

// What --fix may rely on. A finding also pairs names that are merely alike, such as archive_user and
// delete_user, and a report may repeat that guess. A rewrite may not.
namespace gitapi::impact {

// The same letters, but for case and underscores. Any other word may turn the meaning: verify, skip_verify.
bool is_same_keyword(std::string_view before, std::string_view after);

// Whether a fix may write the name: it is public and not deprecated, and an import reaches its module.
bool may_be_written(const Symbols& after, std::string_view name);

// Whether both names stood for one object on the old side.
bool was_same_object(const Symbols& before, const ListedSymbol& gone, const ListedSymbol& other);

// Whether `came` is what `gone` was: the same object, or the one thing of its name, moved as it was.
bool is_proved_rename(const Symbols& before, const Symbols& after, const ListedSymbol& gone,
                      const ListedSymbol& came);

}  // namespace gitapi::impact
