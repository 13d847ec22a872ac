// Finds the policy file: one that was named, the working tree's, or a commit's.
#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "cli/flags/engine_flags.h"
#include "gitapi/engine/policy_file.h"
#include "gitapi/model/error.h"

namespace gitapi::cli {
namespace {

policy::Policy policy_in_file(const std::string& path, const std::string& name) {
  return engine::parse_policy(policy_bytes(path, name), name);
}

}  // namespace

std::string policy_bytes(const std::string& path, const std::string& name) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  // One byte past the limit is enough to be refused.
  std::string bytes(policy::kMaxPolicyBytes + 1, '\0');
  if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    throw Error(fmt::format("cannot read the policy '{}': {}", name, std::strerror(errno)));
  }
  return bytes;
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
