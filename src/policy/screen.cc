#include "policy/screen.h"

#include <fmt/format.h>

#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/toml_nesting.h"
#include "gitapi/policy/policy.h"

namespace gitapi::policy {

void screen(std::string_view bytes, const std::string& name) {
  if (bytes.size() > kMaxPolicyBytes) {
    throw Error(
        fmt::format("{}: larger than {} MiB, the limit for a policy file", name, kMaxPolicyBytes >> 20));
  }
  if (bytes.substr(0, 4).find('\0') != std::string_view::npos) {
    throw Error(fmt::format("{}:1: the file is UTF-16 or binary; save it as UTF-8", name));
  }
  if (const std::optional<Problem> conflict = find_conflict_markers(bytes))
    throw Error(fmt::format("{}:{}: {}", name, conflict->line, conflict->reason));
  if (const std::optional<int> line = toml_line_nested_too_deep(bytes))
    throw Error(fmt::format("{}:{}: nested more than {} deep, which is the limit", name, *line, kMaxNesting));
}

}  // namespace gitapi::policy
