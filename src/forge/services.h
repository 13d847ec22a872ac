#pragma once

#include "gitapi/forge/job.h"

// One reader for each CI service, and what they share.
namespace gitapi::forge {

Job read_actions(const Environment& variable);
Job read_gitlab(const Environment& variable);

int number_in(std::string_view text);
std::string tag_in_ref(const std::string& ref);  // empty for any other ref
std::string job_called(const std::string& event);

// `before` is empty or all zeros where the branch is new, and where no push started the job.
void read_push(JobChange& change, const std::string& before, const std::string& branch,
               const std::string& trunk);

}  // namespace gitapi::forge
