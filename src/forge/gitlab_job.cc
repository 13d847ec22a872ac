#include "forge/services.h"
#include "gitapi/model/text.h"

namespace gitapi::forge {

Job read_gitlab(const Environment& variable) {
  const auto either = [&](const char* first, const char* second) {
    return variable(variable(first).empty() ? second : first);
  };
  // A fork's pipeline may run in the fork; the merge request lives in the target project.
  Job job{.in_ci = true,
          .pull_request = {.forge = Forge::kGitLab,
                           .api_url = variable("CI_API_V4_URL"),
                           .repository = either("CI_MERGE_REQUEST_PROJECT_ID", "CI_PROJECT_ID"),
                           .number = number_in(variable("CI_MERGE_REQUEST_IID")),
                           .web_url = either("CI_MERGE_REQUEST_PROJECT_URL", "CI_PROJECT_URL")}};
  job.change.runner = job_called(variable("CI_PIPELINE_SOURCE"));
  job.change.base_commit = either("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "CI_MERGE_REQUEST_DIFF_BASE_SHA");
  if (job.pull_request.number == 0 && job.change.base_commit.empty()) {
    job.change.tag = variable("CI_COMMIT_TAG");
    read_push(job.change, variable("CI_COMMIT_BEFORE_SHA"), variable("CI_COMMIT_BRANCH"),
              variable("CI_DEFAULT_BRANCH"));
    return job;
  }
  job.change.base_branch = variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
  job.change.head_commit = variable("CI_COMMIT_SHA");
  const std::string type = variable("CI_MERGE_REQUEST_EVENT_TYPE");
  const bool is_authors = job.change.head_commit == variable("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA");
  if ((type == "merged_result" || type == "merge_train") && !is_authors)
    job.change.trial_merge = job.change.head_commit;
  if (const std::string own = variable("CI_PROJECT_ID"); !own.empty() && own != job.pull_request.repository)
    job.change.upstream = "";
  const std::string labels = variable("CI_MERGE_REQUEST_LABELS");
  for (const std::string_view label : split(labels, ',')) {
    if (!label.empty()) job.labels.emplace_back(label);
  }
  if (const std::string source = variable("CI_MERGE_REQUEST_SOURCE_PROJECT_ID"); !source.empty()) {
    job.untrusted = source != job.pull_request.repository;
  }
  return job;
}

}  // namespace gitapi::forge
