#include "gitapi/forge/job.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>

#include "forge/services.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::forge {
namespace {

bool is_on(const std::string& value) {
  return !value.empty() && value != "0" && lower_case(value) != "false";
}

// The pre-commit framework also runs its hooks where no commit is being made: for a push, or on request.
void read_hook(JobChange& change, const Environment& variable) {
  if (!variable("GIT_INDEX_FILE").empty()) change.hook = JobChange::Hook::kCommit;
  change.under_pre_commit = is_on(variable("PRE_COMMIT"));
  if (change.runner.empty() && change.under_pre_commit) change.runner = "this run of pre-commit";
  const std::string from = variable("PRE_COMMIT_FROM_REF");
  const std::string to = variable("PRE_COMMIT_TO_REF");
  if (from.empty() || to.empty()) return;
  if (change.head_commit.empty())
    change = {
        .runner = "this run of pre-commit", .base_commit = from, .head_commit = to, .under_pre_commit = true};
  change.hook = JobChange::Hook::kRange;
}

Job read_service(const Environment& variable) {
  if (variable("GITHUB_ACTIONS") == "true" || variable("GITEA_ACTIONS") == "true")
    return read_actions(variable);
  if (variable("GITLAB_CI") == "true") return read_gitlab(variable);
  Job job;
  // Most services set CI. Azure Pipelines, Jenkins, TeamCity and CodeBuild do not.
  for (const char* sign : {"CI", "TF_BUILD", "JENKINS_URL", "TEAMCITY_VERSION", "CODEBUILD_BUILD_ID"}) {
    if (is_on(variable(sign))) job.change.runner = job_called("");
  }
  if (job.change.runner.empty()) return job;
  // Azure Pipelines and CodeBuild give a ref, and the others a name.
  for (const char* name : {"BUILD_SOURCEBRANCH", "CODEBUILD_WEBHOOK_HEAD_REF"}) {
    if (job.change.tag.empty()) job.change.tag = tag_in_ref(variable(name));
  }
  for (const char* name : {"CI_COMMIT_TAG", "CIRCLE_TAG", "BUILDKITE_TAG", "TRAVIS_TAG", "DRONE_TAG",
                           "BITBUCKET_TAG", "TAG_NAME"}) {
    if (job.change.tag.empty()) job.change.tag = variable(name);
  }
  return job;
}

}  // namespace

int number_in(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string tag_in_ref(const std::string& ref) {
  constexpr std::string_view kTags = "refs/tags/";
  return ref.starts_with(kTags) ? ref.substr(kTags.size()) : "";
}

std::string job_called(const std::string& event) {
  return event.empty() ? "this job" : "this " + event + " job";
}

// A push to the default branch is judged by what it did. Any other branch is judged as its pull
// request would be, or a second push would hide the first one's breaks.
void read_push(JobChange& change, const std::string& before, const std::string& branch,
               const std::string& trunk) {
  if (before.find_first_not_of('0') != std::string::npos) change.previous_push = before;
  if (change.previous_push.empty() || branch != trunk) change.base_branch = trunk;
}

std::optional<Forge> forge_named(std::string_view name) {
  if (name == "github") return Forge::kGitHub;
  if (name == "gitea") return Forge::kGitea;
  if (name == "gitlab") return Forge::kGitLab;
  return std::nullopt;
}

std::string process_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Job read_job(const Environment& environment) {
  Job job = read_service(environment);
  read_hook(job.change, environment);
  return job;
}

std::string read_token(Forge forge, const Environment& environment) {
  std::vector<const char*> names = {"GITAPI_TOKEN"};
  if (forge == Forge::kGitLab) names.push_back("GITLAB_TOKEN");
  if (forge == Forge::kGitea) names.push_back("GITEA_TOKEN");
  // Elsewhere GITHUB_TOKEN is a token for GitHub, which no other forge may see.
  if (forge == Forge::kGitHub || (forge == Forge::kGitea && environment("GITEA_ACTIONS") == "true")) {
    names.push_back("GITHUB_TOKEN");
  }
  for (const char* name : names) {
    // A pasted secret often ends in a line end.
    std::string token(trimmed(environment(name)));
    if (token.find_first_of("\r\n") != std::string::npos) {
      throw Error(fmt::format("{} holds more than one line; set it to the token alone", name));
    }
    if (!token.empty()) return token;
  }
  return "";
}

std::string web_url_of(const PullRequest& pull_request) {
  std::string_view api = pull_request.api_url;
  if (api.ends_with('/')) api.remove_suffix(1);
  // A password in the address must not reach a comment, and a project's number has no page.
  if (api.find('@') != std::string_view::npos || pull_request.repository.find('/') == std::string::npos)
    return "";
  if (const auto at = api.rfind("/api/v"); at != std::string_view::npos) {
    return fmt::format("{}/{}", api.substr(0, at), pull_request.repository);
  }
  if (api.find("://api.") == std::string_view::npos) return "";
  return fmt::format("{}/{}", replaced(api, "://api.", "://"), pull_request.repository);
}

std::string file_url_prefix(const PullRequest& pull_request, const std::string& commit) {
  if (pull_request.web_url.empty()) return "";
  const char* route = pull_request.forge == Forge::kGitLab  ? "-/blob"
                      : pull_request.forge == Forge::kGitea ? "src/commit"
                                                            : "blob";
  return fmt::format("{}/{}/{}/", pull_request.web_url, route, commit);
}

}  // namespace gitapi::forge
