// Finds the policy file: one that was named, the working tree's, or a commit's.
#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "cli/flags/engine_flags.h"
#include "gitapi/engine/policy_file.h"
#include "gitapi/model/disk_file.h"
#include "gitapi/model/error.h"

namespace gitapi::cli {
namespace {

policy::Policy policy_in_file(const std::string& path, const std::string& name) {
  return engine::parse_policy(policy_bytes(path, name), name);
}

}  // namespace

std::string policy_bytes(const std::string& path, const std::string& name) {
  // One byte past the limit is enough to be refused.
  std::optional<std::string> bytes = bytes_on_disk(path, policy::kMaxPolicyBytes + 1);
  if (!bytes) throw Error(fmt::format("cannot read the policy '{}': {}", name, std::strerror(errno)));
  return std::move(*bytes);
}

policy::Policy checkout_policy(const git::Repository* repository, const std::string& config, bool fetch) {
  if (!config.empty()) return policy_in_file(config, config);
  if (repository == nullptr) return {};
  if (repository->top().empty()) {
    const std::optional<ObjectId> head = git::try_resolve(*repository, "HEAD");
    return head ? engine::committed_policy(*repository, *head, fetch) : policy::Policy{};
  }
  const std::filesystem::path path = std::filesystem::path(repository->top()) / policy::kFileName;
  if (!std::filesystem::exists(std::filesystem::symlink_status(path))) return {};
  return policy_in_file(path, policy::kFileName);
}

}  // namespace gitapi::cli
