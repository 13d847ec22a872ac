#include "gitapi/python/api/binding.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace gitapi::python {

std::optional<std::vector<int>> bind_arguments(const Arguments& arguments, std::span<const Parameter> params,
                                               const Signature& signature) {
  using enum Parameter::Passing;
  const auto places =
      static_cast<std::size_t>(std::ranges::find(params, kByKeyword, &Parameter::passing) - params.begin());
  if (arguments.positional > places && signature.varargs.empty()) return std::nullopt;
  std::vector<int> takers;
  std::vector<bool> filled(params.size());
  for (std::size_t i = 0; i < arguments.positional; ++i) {
    takers.push_back(i < places ? static_cast<int>(i) : kCollected);
    if (i < places) filled[i] = true;
  }
  std::unordered_map<std::string_view, std::size_t> by_name;
  for (std::size_t i = 0; i < params.size() && !arguments.keywords.empty(); ++i) {
    if (params[i].passing != kByPosition) by_name.emplace(params[i].name, i);
  }
  for (const std::string& keyword : arguments.keywords) {
    const auto named = by_name.find(keyword);
    const std::size_t at = named != by_name.end() ? named->second : params.size();
    if (at < params.size() ? filled[at] : signature.kwargs.empty()) return std::nullopt;
    takers.push_back(at < params.size() ? static_cast<int>(at) : kCollected);
    if (at < params.size()) filled[at] = true;
  }
  for (std::size_t i = 0; i < params.size(); ++i) {
    if (!filled[i] && !params[i].default_value) return std::nullopt;
  }
  return takers;
}

}  // namespace gitapi::python
