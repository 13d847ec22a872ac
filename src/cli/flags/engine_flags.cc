#include "cli/flags/engine_flags.h"

#include <algorithm>

namespace gitapi::cli {
namespace {

constexpr std::size_t kMostJobs = 256;

}  // namespace

void EngineFlags::declare(Flags& flags) {
  flags.text("--config", "FILE", config, "Read the policy from FILE instead of .gitapi.toml");
  flags.number("-j,--jobs", jobs, "Threads to use (default: one for each core)");
  flags.choice("--discover", "HOW", discover, {"sample", "all"},
               "Search only some commits of a long walk for new API folders, or judge all in full");
  flags.toggle("--fetch", fetch, "Fetch the API files that a partial clone lacks");
}

engine::Settings EngineFlags::settings(const git::Repository& repository,
                                       const std::vector<std::string>& paths) const {
  return settings(repository, paths, checkout_policy(&repository, config, fetch));
}

engine::Settings EngineFlags::settings(const git::Repository& repository,
                                       const std::vector<std::string>& paths, policy::Policy policy) const {
  return {.policy = std::move(policy),
          .paths = git::Pathspec(paths, repository.prefix()),
          .jobs = static_cast<unsigned>(std::min(jobs.value_or(0), kMostJobs)),
          .sample = discover == "sample",
          .search_all = discover == "all",
          .fetch = fetch};
}

}  // namespace gitapi::cli
