#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/gate/job_change.h"

// What a CI service says about the job that it is running.
namespace gitapi::forge {

enum class Forge { kGitHub, kGitea, kGitLab };

std::optional<Forge> forge_named(std::string_view name);

// An empty text is one that the service did not give.
struct PullRequest {
  std::optional<Forge> forge;
  std::string api_url;
  std::string repository;  // owner/name, or GitLab's project number
  int number = 0;
  std::string web_url;  // the repository's page
};

struct Job {
  bool in_ci = false;  // on a service whose pull requests gitapi knows
  PullRequest pull_request;
  JobChange change;
  std::vector<std::string> labels;
  std::optional<bool> untrusted;  // from a fork or Dependabot, whose token may be read-only
  std::string summary_file;
};

// Gives a variable's value, or "" where it is not set.
using Environment = std::function<std::string(const char*)>;
std::string process_environment(const char* name);

// Throws Error where the event file is named but unreadable.
Job read_job(const Environment& environment = process_environment);

// GITAPI_TOKEN, else the forge's usual variable. Empty where there is none.
std::string read_token(Forge forge, const Environment& environment = process_environment);

// The repository's page, going by where forges keep their API. Empty where that cannot be told.
std::string web_url_of(const PullRequest& pull_request);

// The address that a path from the top of the repository is appended to. Empty where unknown.
std::string file_url_prefix(const PullRequest& pull_request, const std::string& commit);

}  // namespace gitapi::forge
