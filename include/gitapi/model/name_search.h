#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "gitapi/model/api_format.h"

namespace gitapi {

// What a format whose files hold many types offers as well, so that a question about a few names need not
// take all those types apart. An owner is a dotted name that the symbols of one type are or lie in.
class NameSearch {
 public:
  using Wanted = std::function<bool(std::string_view owner, std::string_view file)>;

  virtual ~NameSearch() = default;
  // As ApiFormat::list, for the wanted owners, and for enough others that each surface gives a symbol.
  virtual void list_some(FileSet& files, const std::string& surface, const Wanted& wanted,
                         const std::function<void(ListedSymbol&&)>& take) const = 0;
  // False only where a comparison would find no change to a symbol of a wanted owner.
  virtual bool may_change(const Surface& surface, const Wanted& wanted) const = 0;
};

// Null where the format has none.
inline const NameSearch* name_search_of(const ApiFormat& format) {
  return dynamic_cast<const NameSearch*>(&format);
}

}  // namespace gitapi
