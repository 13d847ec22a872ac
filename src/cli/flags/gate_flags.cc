#include "cli/flags/gate_flags.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/flags/web_url.h"
#include "cli/io/messages.h"
#include "gitapi/engine/policy_file.h"
#include "gitapi/gate/version.h"
#include "gitapi/git/revisions.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/background.h"
#include "gitapi/report/compared.h"

namespace gitapi::cli {
namespace {

std::string typed_base(const Arguments& arguments) {
  // A path that matched nothing would pass any change.
  if (!arguments.paths.empty())
    throw Error("a check covers the whole API; choose folders under [folders] in .gitapi.toml");
  return arguments.words.empty() ? "" : arguments.words.front();
}

// For a command that a report prints. What a shell would read in another way is left for the user to type.
std::string as_argument(const std::string& word) {
  const bool is_plain =
      !word.empty() && word.front() != '-' && word.front() != '~' && std::ranges::all_of(word, [](char c) {
        return is_word_character(c) || std::string_view("-./~^").find(c) != std::string_view::npos;
      });
  return is_plain ? word + ' ' : "";
}

}  // namespace

void GateFlags::declare(Flags& flags) {
  flags.add({.names = "--accept",
             .value_name = "WHAT",
             .help = "Accept every failing finding, or with =WHAT those of one fingerprint or symbol",
             .implied = gate::kEverything,
             .set = [this](const std::string& what) { accepted_.push_back(what); }});
  code_.declare(flags, "Show where each break is used in these Python files and folders");
  output.declare_views(flags);
  output.declare(flags, review_formats());
  declare_comparison(flags);
}

void GateFlags::declare_comparison(Flags& flags) {
  flags.choice("--baseline", "WHAT", baseline_, {"release", "base"},
               "With release, fail only for what the latest release had (default: the policy's)");
  flags.add({.names = "--surface",
             .value_name = "NAME",
             .help = "Judge only these surfaces, such as v2",
             .set = [this](const std::string& list) {
               for (const std::string_view surface : split(list, ',')) surfaces_.emplace_back(surface);
             }});
  reading.declare(flags);
}

gate::Examined GateFlags::compare(git::Repository& repository, const Arguments& arguments,
                                  const forge::Job& job) const {
  const std::string typed = typed_base(arguments);
  if (!accepted_.empty() && !typed.empty() && typed.find_first_of("^~") == std::string::npos &&
      typed.find("..") == std::string::npos && accepted_.back() == gate::kEverything &&
      !git::try_resolve(repository, typed)) {
    throw Error(fmt::format("unknown revision '{0}'; to accept one finding, write --accept={0}", typed));
  }
  if (const std::string tag = typed.empty() ? gate::release_of_job(repository, job.change) : "";
      !tag.empty()) {
    gate::Examined examined = compare_version(repository, tag);
    // Nobody asked for this check, so a policy that never fails holds for it too.
    if (!settings_at(repository, examined.review.head).policy.gate.fail_on) {
      examined.draft = {.gate = {.fail_on = std::nullopt}};
    }
    return examined;
  }
  const std::string& branch = job.change.base_branch;
  return examine(repository, gate::find_proposal(repository, typed, job.change),
                 as_argument(typed.empty() && !branch.empty() ? "origin/" + branch : typed));
}

gate::Examined GateFlags::compare_staged(git::Repository& repository, const Arguments& arguments,
                                         const forge::Job& job) const {
  const std::string typed = typed_base(arguments);
  const gate::Proposal proposal = gate::find_staged_proposal(repository, typed, job.change);
  return examine(repository, proposal, (proposal.head ? "" : "--staged ") + as_argument(typed));
}

gate::Examined GateFlags::compare_version(git::Repository& repository, const std::string& version) const {
  const ObjectId head = gate::commit_of_version(repository, version);
  engine::Engine comparer(repository, settings_at(repository, head));
  gate::Examined examined = gate::examine_version(comparer, head, version, surfaces_);
  code_.add_uses(comparer, examined.review);
  return examined;
}

engine::Settings GateFlags::settings_at(git::Repository& repository,
                                        const std::optional<ObjectId>& commit) const {
  policy::Policy policy = commit && reading.config.empty()
                              ? engine::committed_policy(repository, *commit, reading.fetch)
                              : checkout_policy(nullptr, reading.config);
  if (!baseline_.empty())
    policy.gate.baseline = baseline_ == "release" ? Baseline::kRelease : Baseline::kBase;
  return reading.settings(repository, {}, std::move(policy));
}

gate::Examined GateFlags::examine(git::Repository& repository, const gate::Proposal& proposal,
                                  const std::string& base) const {
  engine::Engine comparer(repository, settings_at(repository, proposal.target));
  gate::Examined examined = gate::examine(comparer, proposal, surfaces_, say);
  examined.draft.accept_arguments = base;
  code_.add_uses(comparer, examined.review);
  return examined;
}

Review GateFlags::judge(gate::Examined examined, const std::vector<std::string>& labels) const {
  return gate::conclude(std::move(examined), {accepted_, labels}, say);
}

void GateFlags::print(const Review& review, git::Repository& repository,
                      const forge::PullRequest& pull_request) const {
  // No pager: it would hold back the exit code that a hook or a job waits for.
  Output destination(output, {.no_pager = true}, &repository);
  destination.options.web_url = web_url(repository);
  link_files(destination.options, review, pull_request);
  Background background;
  destination.options.background = &background;
  try {
    if (output.format == "html" && review.base && review.head) {
      engine::Engine engine(repository, settings_at(repository, review.base));
      background = releases::background_of(engine, review, repository.commit(*review.base).tree,
                                           repository.commit(*review.head).tree);
    }
  } catch (const Error& error) {
    // The verdict rests on none of what this reads, such as the merge base's policy.
    say(fmt::format("the page names no commits: {}", error.what()));
  }
  print_review(destination, output, review);
  // A job's log should say why the job ended as it did.
  const bool is_in_file = !output.file.empty() && output.file != "-";
  if (is_in_file || output.format != "text") say_compared(review);
  if (review.verdict && is_in_file) {
    say(fmt::format("API check {}; the report is in '{}'", name_of(review.verdict->outcome), output.file));
  }
}

void say_compared(const Review& review) {
  say("compared " + report::compared_sides(review));
  if (!review.verdict) return;
  for (const std::string& note : report::verdict_notes(review, *review.verdict)) say(note);
}

void link_files(report::Options& options, const Review& review, const forge::PullRequest& pull_request) {
  if (review.base) options.files_url_before = forge::file_url_prefix(pull_request, review.base->hex());
  if (review.head) options.files_url_after = forge::file_url_prefix(pull_request, review.head->hex());
}

int exit_code_of(const Review& review) {
  if (!review.verdict || review.verdict->outcome == Outcome::kIncomplete) return kExitCouldNotJudge;
  return review.verdict->outcome == Outcome::kFailed ? kExitPolicyFailed : kExitDone;
}

}  // namespace gitapi::cli
