#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>
#include <fstream>
#include <functional>

#include "cli/flags/gate_flags.h"
#include "cli/io/messages.h"
#include "gitapi/forge/client.h"
#include "gitapi/model/disk_file.h"

namespace gitapi::cli {
namespace {

// GitHub takes 1 MiB for each step; the rest is for what else the step writes.
constexpr std::size_t kSummaryRoom = 1'000'000;

std::string markdown_of(const Review& review, const forge::PullRequest& pull_request, std::size_t room) {
  report::Options options{.most_bytes = room};
  link_files(options, review, pull_request);
  return report::format_named("markdown").render(review, options);
}

bool has_news(const Review& review) { return !review.findings.empty() || !review.diagnostics.empty(); }

// A new comment notifies everybody on the pull request, which reworded documentation is not worth.
bool deserves_comment(const Review& review) {
  return !review.diagnostics.empty() || (review.verdict && review.verdict->outcome == Outcome::kFailed) ||
         std::ranges::any_of(review.findings,
                             [](const Finding& finding) { return finding.severity > Severity::kDocs; });
}

std::string_view lack_of_news(const Review& review) {
  return review.findings.empty() ? "no findings" : "only documentation changed";
}

std::string comment_of(const Review& review, const forge::PullRequest& pull_request) {
  return markdown_of(review, pull_request,
                     forge::comment_room(pull_request.forge.value_or(forge::Forge::kGitHub)));
}

void say_posted(forge::Posted posted, const Review& review) {
  if (posted == forge::Posted::kNotNeeded) return say(fmt::format("{}, so no comment", lack_of_news(review)));
  constexpr std::array kWords = {"posted the comment", "edited the comment", "the comment is up to date"};
  say(kWords[static_cast<std::size_t>(posted)]);
}

// False where the token is read-only by the forge's design, which no setting can mend.
bool unless_read_only(const forge::Job& job, const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const forge::Denied& denial) {
    if (!job.in_ci || job.untrusted == false) throw;
    say(job.untrusted ? "a fork's token is read-only, so there is no comment" : denial.what());
    return false;
  }
}

// As many whole lines of the file as a comment holds.
std::string text_to_post(const std::string& path, const forge::PullRequest& pull_request) {
  constexpr std::string_view kCut = "\n\nThe rest is too long for a comment, and is in the job's report.\n";
  const std::size_t room =
      forge::comment_room(pull_request.forge.value_or(forge::Forge::kGitHub)) - kCut.size();
  const std::optional<std::string> text = bytes_on_disk(path, room);
  if (!text) throw Error(fmt::format("cannot read '{}': {}", path, std::strerror(errno)));
  return text->size() < room ? *text : text->substr(0, text->rfind('\n') + 1).append(kCut);
}

class ReviewCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--dry-run", dry_run_, "Print the comment instead of posting it; needs no forge");
    flags.choice("--forge", "NAME", forge_, {"github", "gitea", "gitlab"},
                 "The forge (default: the CI job's)");
    flags.text("--api-url", "URL", api_url_, "The forge's API, such as https://git.example.com/api/v1");
    flags.text("--repo", "OWNER/NAME", repository_, "The repository on the forge");
    flags.number("--pr", number_, "The pull request's or merge request's number");
    flags.text("--comment-author", "LOGIN", author_,
               "The token's account, for a token that may not ask for it");
    flags.text("--post", "FILE", post_,
               "Judge nothing, and keep this Markdown from impact as a second comment");
    gate_.declare(flags);
  }

  int run(const Arguments& arguments) override {
    if (!post_.empty()) return post(arguments);
    git::Repository repository = git::Repository::open();
    const forge::Job job = job_with_flags();
    gate::Examined examined = gate_.compare(repository, arguments, job);
    if (dry_run_) return rehearse(gate_.judge(std::move(examined), job.labels), repository, job);

    // Whatever the forge does, the verdict is printed before that is reported.
    std::optional<forge::Client> client;
    std::vector<std::string> labels = job.labels;
    std::optional<Error> fault;
    try {
      connect(job, client);
      if (client && !examined.review.findings.empty()) labels = client->labels().value_or(labels);
    } catch (const Error& error) {
      fault = error;
    }
    const Review review = gate_.judge(std::move(examined), labels);
    gate_.print(review, repository, job.pull_request);
    if (fault) throw Error(*fault);
    if (!client || !comment(*client, review, job)) report_to_job(review, job);
    return exit_code_of(review);
  }

 private:
  forge::Job job_with_flags() const {
    forge::Job job = forge::read_job();
    forge::PullRequest& pull = job.pull_request;
    if (number_ && (*number_ == 0 || *number_ > INT_MAX))
      throw Error("--pr takes a pull request's number, from 1");
    if (number_) pull.number = static_cast<int>(*number_);
    if (!forge_.empty()) pull.forge = forge::forge_named(forge_);
    if (!api_url_.empty()) pull.api_url = api_url_;
    if (!repository_.empty()) pull.repository = repository_;
    if (pull.web_url.empty() || !repository_.empty()) pull.web_url = forge::web_url_of(pull);
    return job;
  }

  // An empty file posts nothing new, and withdraws what an earlier comment said.
  int post(const Arguments& arguments) const {
    if (dry_run_ || !arguments.words.empty()) throw Error("--post takes neither a base nor --dry-run");
    const forge::Job job = job_with_flags();
    const std::string text = text_to_post(post_, job.pull_request);
    std::optional<forge::Client> client;
    connect(job, client);
    if (!client) return kExitDone;
    unless_read_only(job, [&] {
      const std::string_view gone = "The uses reported here earlier are no longer affected.\n";
      say_posted(client->keep_comment(text.empty() ? gone : text, !text.empty(), forge::kImpactMarker),
                 Review());
    });
    return kExitDone;
  }

  int rehearse(const Review& review, git::Repository& repository, const forge::Job& job) const {
    if (gate_.output.format != "text") {
      gate_.print(review, repository, job.pull_request);
      return exit_code_of(review);
    }
    Output output(gate_.output, {.no_pager = true}, &repository);
    output.write(forge::marked(comment_of(review, job.pull_request)));
    output.finish();
    say_compared(review);
    if (!deserves_comment(review))
      say(fmt::format("{}, so this would only be written over an earlier comment", lack_of_news(review)));
    return exit_code_of(review);
  }

  // Leaves `client` empty where a job is not expected to comment.
  void connect(const forge::Job& job, std::optional<forge::Client>& client) const {
    const forge::PullRequest& pull = job.pull_request;
    if (job.in_ci && pull.number == 0) return say("this job is for no pull request, so there is no comment");
    if (!pull.forge || pull.api_url.empty() || pull.repository.empty() || pull.number == 0) {
      throw Error(
          "no pull request to comment on; give --forge, --api-url, --repo and --pr, or use --dry-run");
    }
    std::string token = forge::read_token(*pull.forge);
    if (token.empty() && job.untrusted == true)
      return say("a fork's job has no token, so there is no comment");
    if (token.empty()) throw Error("no token to comment with; set GITAPI_TOKEN, or use --dry-run");
    client.emplace(pull, forge::Access{.token = std::move(token), .author = author_});
  }

  static bool comment(forge::Client& client, const Review& review, const forge::Job& job) {
    std::string text = comment_of(review, job.pull_request);
    // Without news, it is only ever written over an earlier comment.
    if (!has_news(review) && review.has_api) text += "\nThe findings reported here earlier are gone.\n";
    return unless_read_only(job,
                            [&] { say_posted(client.keep_comment(text, deserves_comment(review)), review); });
  }

  // The step summary and the annotations, in the comment's place.
  void report_to_job(const Review& review, const forge::Job& job) const {
    if (job.pull_request.forge == forge::Forge::kGitLab || !has_news(review)) return;
    if (!job.summary_file.empty()) {
      std::ofstream file(job.summary_file, std::ios::app);
      file << markdown_of(review, job.pull_request, kSummaryRoom) << std::flush;
      if (!file) say(fmt::format("cannot write the step summary to '{}'", job.summary_file));
    }
    const OutputFlags& flags = gate_.output;
    if (flags.format == "github" && flags.file.empty()) return;
    const std::string annotations = report::format_named("github").render(review, {});
    // The runner reads both streams, and stdout may hold a document.
    if (flags.format != "text" && flags.file.empty()) return write_stderr(annotations);
    Output({}, {.no_pager = true}, nullptr).write(annotations);
  }

  bool dry_run_ = false;
  std::string forge_;
  std::string api_url_;
  std::string repository_;
  std::optional<std::size_t> number_;
  std::string author_;
  std::string post_;
  GateFlags gate_;
};

}  // namespace

CommandInfo review_command() {
  return {
      .name = "review",
      .summary = "Check, and keep one comment on the pull request",
      .usages = {"[BASE | RANGE]"},
      .description =
          "Does what check does, and keeps the findings in one comment on the pull request, on GitHub, Gitea "
          "or "
          "GitLab. A CI job says which pull request; the token is read from GITAPI_TOKEN.",
      .examples = {{"review", "In a CI job"}, {"review --dry-run main", "Print the comment for this branch"}},
      .most_words = 1,
      .make = make_command<ReviewCommand>};
}

}  // namespace gitapi::cli
