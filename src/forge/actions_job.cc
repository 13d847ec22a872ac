// GitHub Actions. Gitea's runner sets the same variables.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "forge/json_fields.h"
#include "forge/services.h"
#include "gitapi/model/error.h"

namespace gitapi::forge {
namespace {

Json read_event(const std::string& path) {
  if (path.empty()) return {};
  std::ifstream file(path);
  Json event = Json::parse(file, nullptr, false);
  if (event.is_discarded()) {
    throw Error(fmt::format(
        "cannot read the event in GITHUB_EVENT_PATH ({}); mount it, or unset the variable", path));
  }
  return event;
}

void read_pull(Job& job, const Json& pull) {
  job.pull_request.number = static_cast<int>(number_at(pull, "number"));
  job.change.base_commit = text_at(pull, "base.sha");
  job.change.head_commit = text_at(pull, "head.sha");
  job.change.base_branch = text_at(pull, "base.ref");
}

void read_source(Job& job, const std::string& source) {
  if (source.empty()) return;
  job.untrusted = source != job.pull_request.repository;
  if (*job.untrusted) job.change.upstream = job.pull_request.repository;
}

void read_pull_request_event(Job& job, const Json& event, const Environment& variable) {
  const Json& pull = field(event, "pull_request");
  read_pull(job, pull);
  job.pull_request.number = std::max(job.pull_request.number, static_cast<int>(number_at(event, "number")));
  job.labels = label_names(field(pull, "labels"));
  read_source(job, text_at(pull, "head.repo.full_name"));
  if (variable("GITHUB_ACTOR") == "dependabot[bot]" || text_at(pull, "user.login") == "dependabot[bot]")
    job.untrusted = true;
}

// A run lists every pull request that has its branch, in any repository, but none that comes from a fork.
void read_run(Job& job, const Json& event, const Json& run) {
  job.change.base_branch = text_at(event, "repository.default_branch");
  for (const Json& pull : field(run, "pull_requests")) {
    const std::int64_t home = number_at(pull, "base.repo.id");
    if (home != 0 && home != number_at(event, "repository.id")) continue;
    read_pull(job, pull);
    break;
  }
  job.change.head_commit = text_at(run, "head_sha");
  read_source(job, text_at(run, "head_repository.full_name"));
}

void read_comment_event(Job& job, const Json& event) {
  job.pull_request.number = static_cast<int>(number_at(event, "issue.number"));
  job.labels = label_names(field(event, "issue.labels"));
  job.change.base_branch = text_at(event, "repository.default_branch");
  job.change.head_ref = fmt::format("refs/pull/{}/head", job.pull_request.number);
}

const Json* run_in(const Json& event) {
  for (const char* key : {"workflow_run", "check_run", "check_suite"}) {
    if (field(event, key).is_object()) return &field(event, key);
  }
  return nullptr;
}

}  // namespace

Job read_actions(const Environment& variable) {
  Job job{.in_ci = true, .summary_file = variable("GITHUB_STEP_SUMMARY")};
  PullRequest& pull = job.pull_request;
  pull.forge = variable("GITEA_ACTIONS") == "true" ? Forge::kGitea : Forge::kGitHub;
  pull.api_url = variable("GITHUB_API_URL");
  pull.repository = variable("GITHUB_REPOSITORY");
  if (const std::string server = variable("GITHUB_SERVER_URL"); !server.empty() && !pull.repository.empty()) {
    pull.web_url = server + (server.ends_with('/') ? "" : "/") + pull.repository;
  }

  const Json event = read_event(variable("GITHUB_EVENT_PATH"));
  const std::string name = variable("GITHUB_EVENT_NAME");
  const std::string ref = variable("GITHUB_REF");
  JobChange& change = job.change;
  change.runner = job_called(name);
  bool starts_on_target = name == "pull_request_target" || name == "issue_comment";
  if (field(event, "pull_request").is_object()) {
    read_pull_request_event(job, event, variable);
  } else if (field(event, "merge_group").is_object()) {
    change.base_commit = text_at(event, "merge_group.base_sha");
    change.head_commit = text_at(event, "merge_group.head_sha");
  } else if (const Json* run = run_in(event)) {
    read_run(job, event, *run);
    starts_on_target = true;
  } else if (field(event, "issue.pull_request").is_object()) {
    read_comment_event(job, event);
    starts_on_target = true;
  } else {
    change.tag = tag_in_ref(ref);
    constexpr std::string_view kHeads = "refs/heads/";
    read_push(change, text_at(event, "before"), ref.starts_with(kHeads) ? ref.substr(kHeads.size()) : "",
              text_at(event, "repository.default_branch"));
  }
  if (starts_on_target) change.foreign_checkout = variable("GITHUB_SHA");
  if (const std::string branch = variable("GITHUB_BASE_REF"); !branch.empty()) change.base_branch = branch;
  if (ref.starts_with("refs/pull/")) {
    if (pull.number == 0) pull.number = number_in(split(ref, '/')[2]);
    if (ref.ends_with("/merge") && !starts_on_target) change.trial_merge = variable("GITHUB_SHA");
  }
  return job;
}

}  // namespace gitapi::forge
