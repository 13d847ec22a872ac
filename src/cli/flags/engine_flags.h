#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "gitapi/engine/engine.h"

namespace gitapi::cli {

// --config, --jobs, --discover and --fetch.
struct EngineFlags {
  std::string config;
  std::optional<std::size_t> jobs;
  std::string discover;
  bool fetch = false;

  void declare(Flags& flags);

  // With the policy of --config, else the checkout's.
  engine::Settings settings(const git::Repository& repository, const std::vector<std::string>& paths) const;
  engine::Settings settings(const git::Repository& repository, const std::vector<std::string>& paths,
                            policy::Policy policy) const;
};

// The policy in the file `config` where one is named, else in .gitapi.toml of the working tree, or
// of HEAD in a bare repository. `repository` is null outside any.
policy::Policy checkout_policy(const git::Repository* repository, const std::string& config,
                               bool fetch = false);

// The content of a policy file, which messages call `name`.
std::string policy_bytes(const std::string& path, const std::string& name);

}  // namespace gitapi::cli
