#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gitapi/python/api/binding.h"
#include "python/compare/pair/pair.h"

// Finds a call that shows a break.
namespace gitapi::python::compare {

class Binder {
 public:
  Binder(const Pair& pair, bool keywords_only);

  // The call that passes the first `positional` parameters by position, and by keyword the
  // remaining required ones and `keyword`.
  Arguments call_with(std::size_t positional, const std::string& keyword = {}) const;
  // How many parameters a caller would naturally pass by position: the required ones.
  std::size_t required() const;
  // How many parameters could be passed by position.
  std::size_t places() const;
  // A keyword that neither side names.
  std::string unused_keyword() const;
  // A few calls, of which one breaks if any call does.
  std::vector<Arguments> telling_calls() const;
  // For an operator, the one call that Python makes.
  const std::optional<Arguments>& operands() const { return operands_; }

  // Whether an old parameter's name cannot break a call: a decorator still takes it, or it is the placeholder
  // `_`.
  bool keeps_keyword(std::size_t from) const;
  // Whether the call worked before, and now raises or hands a value to another named parameter.
  bool breaks(const Arguments& call) const;

  // The first of `calls` that breaks.
  std::optional<Call> witness(const std::vector<Arguments>& calls) const;
  Call spell(const Arguments& call) const;

 private:
  Arguments as_received(const Arguments& call) const;

  const Pair& pair_;
  const Calls& calls_;
  bool keywords_only_;
  std::optional<Arguments> operands_;
};

}  // namespace gitapi::python::compare
