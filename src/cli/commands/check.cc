#include "cli/flags/gate_flags.h"
#include "gitapi/model/error.h"

namespace gitapi::cli {
namespace {

class Check : public Command {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--cached,--staged", staged_,
                 "Judge the index instead of HEAD; BASE is then HEAD by default");
    flags.add({.names = "--for-version",
               .value_name = "VERSION",
               .help = "Fail where VERSION is too small a step from the release before it",
               .set = [this](const std::string& version) { version_ = version; }});
    gate_.declare(flags);
  }

  int run(const Arguments& arguments) override {
    git::Repository repository = git::Repository::open();
    const forge::Job job = forge::read_job();
    if (version_ && (staged_ || !arguments.words.empty() || !arguments.paths.empty()))
      throw Error(
          "--for-version finds the release to compare with by itself; leave out the base and --staged");
    const Review review = gate_.judge(version_  ? gate_.compare_version(repository, *version_)
                                      : staged_ ? gate_.compare_staged(repository, arguments, job)
                                                : gate_.compare(repository, arguments, job),
                                      job.labels);
    gate_.print(review, repository, job.pull_request);
    return exit_code_of(review);
  }

 private:
  bool staged_ = false;
  std::optional<std::string> version_;
  GateFlags gate_;
};

}  // namespace

CommandInfo check_command() {
  return {.name = "check",
          .summary = "Fail where a branch breaks the API",
          .usages = {"[BASE | RANGE]", "--staged [BASE]", "--for-version VERSION"},
          .description =
              "Compares HEAD with its merge base with BASE, and judges that by the policy in BASE's "
              ".gitapi.toml. "
              "Without BASE it asks the CI job, or takes the remote's default branch. It exits 0 where the "
              "policy "
              "passes, 1 where it fails, and 2 where it could not judge.",
          .examples = {{"check", "This branch, or this job's pull request"},
                       {"check origin/main --format junit -o api.xml", "A report for a CI system"},
                       {"check --baseline release", "Let changes to unreleased API through"},
                       {"check --staged", "The commit about to be made"},
                       {"check --for-version 1.5.0", "Before tagging a release"}},
          .most_words = 1,
          .make = make_command<Check>};
}

}  // namespace gitapi::cli
