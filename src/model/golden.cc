#include "gitapi/model/golden.h"

#include <algorithm>
#include <cctype>

#include "gitapi/model/text.h"

namespace gitapi {
namespace {

// The golden drops the quotes of a string, so a bare word that is no constant gets them back.
std::string as_literal(const std::string& value) {
  if (value.empty()) return "''";
  if (value == "None" || value == "True" || value == "False" || value == "inf" || value == "nan")
    return value;
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == ' '; };
  const bool word =
      std::isdigit(static_cast<unsigned char>(value[0])) == 0 && std::ranges::all_of(value, is_word);
  const bool sign = value.size() == 1 && std::ispunct(static_cast<unsigned char>(value[0])) != 0;
  return word || sign ? "'" + value + "'" : value;
}

}  // namespace

bool Signature::has_receiver() const {
  return !params.empty() && (params[0].name == "self" || params[0].name == "cls");
}

std::string to_python(const Signature& signature, bool skip_receiver) {
  std::vector<std::string> parts;
  for (std::size_t i = skip_receiver && signature.has_receiver() ? 1 : 0; i < signature.params.size(); ++i) {
    const Parameter& param = signature.params[i];
    parts.push_back(param.default_value ? param.name + "=" + as_literal(*param.default_value) : param.name);
  }
  if (!signature.varargs.empty()) parts.push_back("*" + signature.varargs);
  if (!signature.kwargs.empty()) parts.push_back("**" + signature.kwargs);
  return "(" + join(parts, ", ") + ")";
}

const PlacedMember* Golden::find(std::string_view name) const {
  const auto name_of = [](const PlacedMember& placed) { return std::string_view(placed.member->name); };
  const auto found = std::ranges::lower_bound(members, name, {}, name_of);
  return found != members.end() && found->member->name == name ? &*found : nullptr;
}

void sort_members(Golden& golden) {
  const auto by_name = [](const PlacedMember& a, const PlacedMember& b) {
    return a.member->name < b.member->name;
  };
  // A generated file is two sorted runs: values, then callables.
  auto& members = golden.members;
  const auto second_run = std::ranges::is_sorted_until(members, by_name);
  if (std::is_sorted(second_run, members.end(), by_name)) {
    std::ranges::inplace_merge(members, second_run, by_name);
  } else {
    std::ranges::stable_sort(members, by_name);
  }
}

}  // namespace gitapi
