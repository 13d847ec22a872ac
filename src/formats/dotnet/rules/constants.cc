#include "formats/dotnet/rules/constants.h"

#include <charconv>
#include <cstdint>
#include <optional>

#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

// An enum's value may be spelled by others, which real files do not nest deeply.
constexpr int kMostLookups = 256;

std::optional<std::uint64_t> number_of(const typed::Api& api, std::string_view value, int& lookups) {
  if (value.starts_with("default(")) return 0;
  std::uint64_t bits = 0;
  for (std::string_view part : split(value, '|')) {
    part = trimmed(part);
    if (part.starts_with('(')) part.remove_prefix(part.find(')') + 1);
    const bool is_negative = part.starts_with('-');
    std::uint64_t number = 0;
    const auto [end, error] =
        std::from_chars(part.data() + (is_negative ? 1 : 0), part.data() + part.size(), number);
    if (error == std::errc() && end == part.data() + part.size()) {
      bits |= is_negative ? 0 - number : number;
      continue;
    }
    const typed::Type* owner = api.find(parent_of(part));
    const typed::Member* named =
        owner != nullptr ? owner->find(std::string(last_part(part)) + "()") : nullptr;
    const auto its =
        named != nullptr && ++lookups <= kMostLookups ? number_of(api, named->value, lookups) : std::nullopt;
    if (!its) return std::nullopt;
    bits |= *its;
  }
  return bits;
}

}  // namespace

bool is_same_constant(const typed::Versions& sides, std::string_view before, std::string_view after) {
  if (before.empty() || after.empty()) return before == after;
  int lookups = 0;
  const std::optional<std::uint64_t> old_number = number_of(*sides.before.api, before, lookups);
  const std::optional<std::uint64_t> new_number = number_of(*sides.after.api, after, lookups);
  return old_number && new_number ? old_number == new_number : before == after;
}

}  // namespace gitapi::formats::dotnet
