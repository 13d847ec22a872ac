#include "cli/flags/comparison_flags.h"
#include "cli/flags/sides.h"

namespace gitapi::cli {
namespace {

class Diff : public Command {
 public:
  void declare(Flags& flags) override {
    sides_.declare(flags);
    flags.toggle("--exit-code", exit_code_, "Exit 1 where there is a finding");
    flags.toggle("--quiet", shared_.quiet, "Print nothing, and exit as with --exit-code");
    shared_.declare(flags);
  }

  int run(const Arguments& typed) override {
    Sides sides(sides_, shared_.engine, typed);
    Review review = sides.compare();
    const bool filters_apply = shared_.print(review, sides.engine(), {sides.before(), sides.after()},
                                             sides.arguments(), sides.repository());
    if (!exit_code_ && !shared_.quiet) return kExitDone;
    if (!review.findings.empty()) return kExitPolicyFailed;
    // Here 0 says that nothing changed, which a file that was not read or a mistyped filter cannot show.
    return summarize(review).complete && review.has_api && filters_apply ? kExitDone : kExitCouldNotJudge;
  }

 private:
  SideFlags sides_;
  bool exit_code_ = false;
  ComparisonFlags shared_;
};

}  // namespace

CommandInfo diff_command() {
  return {.name = "diff",
          .summary = "Compare the API of two revisions, or of your changes",
          .usages = {"[--staged] [A] [-- PATH...]", "A B | A..B | A...B [-- PATH...]", "A:PATH B:PATH",
                     "--no-index OLD NEW"},
          .description =
              "Compares two revisions; three dots start at their merge base. With one revision, by "
              "default HEAD, it compares that with the working tree, untracked API files included. "
              "A:PATH names a folder or a file of a revision.",
          .examples = {{"diff main...", "What this branch did since it left main"},
                       {"diff --staged", "What the next commit will do"},
                       {"diff HEAD:api/v1 HEAD:api/v2", "One folder against another"},
                       {"diff v1.0 v2.0 --format html -o api.html", "A page to filter and search"}},
          .make = make_command<Diff>};
}

}  // namespace gitapi::cli
