#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/pair.h"

// Python's argument binding, to find a call that shows a break.
namespace gitapi::rules {

struct Call {
  std::size_t positional = 0;
  std::vector<std::string> keywords;
};

class Binder {
 public:
  Binder(const Pair& pair, bool keywords_only);

  // The call that passes the first `positional` parameters by position, and by keyword the
  // remaining required ones and `keyword`.
  Call call_with(std::size_t positional, const std::string& keyword = {}) const;
  // How many parameters a caller would naturally pass by position: the required ones.
  std::size_t required() const;

  // Whether the call worked before, and now raises or hands a value to another named parameter.
  bool breaks(const Call& call) const;

  // The first of `calls` that breaks, as Python source.
  std::optional<std::string> witness(const std::vector<Call>& calls) const;

 private:
  const Pair& pair_;
  const Calls& calls_;
  bool keywords_only_;
};

}  // namespace gitapi::rules
