#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/flags/code_flags.h"
#include "cli/flags/filter_flags.h"
#include "cli/flags/sides.h"
#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "cli/io/rewrites.h"
#include "gitapi/model/error.h"
#include "gitapi/releases/background.h"
#include "gitapi/releases/reasons.h"
#include "gitapi/releases/releases.h"
#include "gitapi/report/uses.h"

namespace gitapi::cli {
namespace {

bool still_breaks(const Finding& finding) {
  return finding.severity == Severity::kBreaking && !std::ranges::all_of(finding.uses, &Use::fixed);
}

bool is_read_by_forge(const std::string& format) {
  return format == "github" || format == "sarif" || format == "gitlab" || format == "junit";
}

// Final releases, or the pre-releases where there is no other.
std::vector<releases::Release> releases_to_try(const git::Repository& repository) {
  std::vector<releases::Release> found = releases::Releases(repository).all();
  if (found.empty()) throw Error("the repository has no release tags; 'git fetch --tags' may get them");
  const auto is_early = [](const releases::Release& release) { return !release.version.is_final(); };
  if (!std::ranges::all_of(found, is_early)) std::erase_if(found, is_early);
  return found;
}

// What an unreadable file holds would look absent.
bool is_readable(engine::Engine& engine, const releases::Release& release) {
  const std::vector<Diagnostic> problems =
      engine.list(engine.repository().commit(release.commit).tree).diagnostics;
  const auto error = std::ranges::find(problems, Diagnostic::Level::kError, &Diagnostic::level);
  if (error != problems.end())
    say(fmt::format("{} is left out: {}:{}: {}", release.tag, error->file, error->line, error->message));
  return error == problems.end();
}

class Impact : public Command {
 public:
  void declare(Flags& flags) override {
    code_.declare(flags, "The Python files, notebooks and folders to read");
    flags.toggle("--fix", fix_, "Rewrite the uses that can be mended for certain");
    flags.toggle("--diff", diff_, "Print what --fix would do as a patch, and change nothing");
    flags.toggle("--minimum", minimum_,
                 "Name the oldest and newest releases that have all that the code uses");
    flags.text("--surface", "NAME", surface_, "The surface that a plain import means, such as v2");
    sides_.declare(flags);
    Flags filters;
    filter_.declare(filters);
    for (const Flag& flag : filters.all()) {
      if (flag.long_name() != "--surface") flags.add(flag);
    }
    output_.declare(flags, report::impact_formats());
    output_.declare_verbose(flags,
                            "List every line of a changed default, and every place that was not judged");
    engine_.declare(flags);
  }

  int run(const Arguments& typed) override {
    if (code_.paths.empty()) throw Error("name the code to read with --code PATH");
    return minimum_ ? name_releases(typed) : judge_uses(with_sides_after_code(typed));
  }

 private:
  // In "--code src v1..v2", the flag has taken the range too.
  Arguments with_sides_after_code(Arguments arguments) {
    std::vector<std::string>& paths = code_.paths;
    std::error_code error;
    for (const bool has_none = arguments.words.empty();
         has_none && paths.size() > 1 && !std::filesystem::exists(paths.back(), error); paths.pop_back())
      arguments.words.insert(arguments.words.begin(), paths.back());
    return arguments;
  }

  std::function<bool(const Finding&)> wanted_of(const Review& review) {
    if (filter_.empty()) return nullptr;
    return [this, &review](const Finding& finding) {
      Review one{.findings = {finding}, .naming = review.naming};
      filter_.apply(one);
      return !one.findings.empty();
    };
  }

  int judge_uses(const Arguments& typed) {
    const bool has_environments = sides_.no_index && typed.words.size() == 2 &&
                                  std::ranges::all_of(typed.words, impact::holds_packages);
    const auto project =
        impact::read_project(code_.code({.jobs = static_cast<unsigned>(engine_.jobs.value_or(0))},
                                        /*names_from_top=*/!diff_ && is_read_by_forge(output_.format)));
    if (has_environments) sides_.only_packages = impact::imported_modules(*project);
    sides_.keeps_models = true;
    Sides sides(sides_, engine_, typed);
    engine::Engine& engine = sides.engine();
    // Most of an environment stays as it is.
    if (has_environments && surface_.empty()) engine.pass_over_equal_packages(sides.before(), sides.after());
    Review review = sides.compare();
    releases::add_reasons(engine, review);
    std::vector<engine::SurfaceModel> before = engine.models(sides.before());
    std::vector<engine::SurfaceModel> after = engine.models(sides.after());
    if (!has_environments && !impact::has_python(models_of(before)))
      throw Error("the old side has no Python API, so no Python code can be judged against it");
    // Opened first, so that no file is rewritten where the report cannot be.
    Output output(output_, sides.arguments(), sides.repository());
    std::string patch;
    bool is_all_stored = true;
    impact::Question question{review, models_of(std::move(before)), models_of(std::move(after)),
                              read_surface(review.naming, surface_), wanted_of(review)};
    if (diff_ || fix_) {
      question.store = [&](const impact::Rewrite& rewrite) {
        if (diff_) patch += patch_of(rewrite);
        const bool is_stored = !diff_ && store(rewrite);
        is_all_stored &= diff_ || is_stored;
        return is_stored;
      };
    }
    impact::Answer answer = impact::assess(question, *project);
    if (answer.files == 0)
      throw Error(fmt::format("there are no Python files or notebooks in '{}'", code_.paths.front()));
    const bool is_api_read = summarize(review).complete;
    review.findings = std::move(answer.findings);
    review.unjudged = std::move(answer.unjudged);
    review.files.clear();
    filter_.apply(review);  // again, since a use may fare better than its finding

    const report::Reading reading{answer.files, answer.mendable};
    output.options.filtered = !filter_.empty();
    Background background;
    if (output_.format == "html" && !diff_) {
      background = releases::background_of(engine, review, sides.before(), sides.after());
      output.options.background = &background;
    }
    output.write(diff_ ? patch : report::render_impact(output_.format, review, reading, output.options));
    if (diff_ || output_.format != "json") say_diagnostics(review);
    output.finish();
    for (const std::string& remark : answer.remarks) say(remark);
    if (diff_ || output_.format != "text") say(report::impact_total(review, reading, !filter_.empty()));
    if (!is_all_stored) return kExitCouldNotJudge;
    if (std::ranges::any_of(review.findings, still_breaks)) return kExitPolicyFailed;
    return is_api_read && answer.is_all_read ? kExitDone : kExitCouldNotJudge;
  }

  int name_releases(const Arguments& arguments) {
    if (!arguments.words.empty() || sides_.staged || sides_.no_index || fix_ || diff_ || !filter_.empty())
      throw Error("--minimum looks at every release tag, and takes no revisions, filters, --fix or --diff");
    if (output_.format != "text" && output_.format != "json") throw Error("--minimum prints text or json");
    git::Repository repository = git::Repository::open();
    engine::Engine engine(repository, engine_.settings(repository, arguments.paths));
    const std::vector<releases::Release> found = releases_to_try(repository);
    std::vector<std::string> tags;
    tags.reserve(found.size());
    for (const releases::Release& release : found) tags.push_back(release.tag);
    std::vector<bool> is_whole;
    is_whole.reserve(found.size());
    for (const releases::Release& release : found) is_whole.push_back(is_readable(engine, release));
    const auto list = [&](std::size_t at) {
      return is_whole[at] ? models_of(engine.models(repository.commit(found[at].commit).tree))
                          : impact::Models();
    };
    const ReleaseFit fit = impact::fit_releases(tags, list, code_.code(engine.settings()),
                                                read_surface(engine.naming(), surface_));
    Output output(output_, arguments, &repository);
    output.write(output_.format == "json" ? report::fit_json(fit) : report::fit_text(fit, output.options));
    output.finish();
    if (fit.oldest() == nullptr) return kExitPolicyFailed;
    return fit.is_all_read ? kExitDone : kExitCouldNotJudge;
  }

  CodeFlags code_;
  bool fix_ = false;
  bool diff_ = false;
  bool minimum_ = false;
  std::string surface_;
  SideFlags sides_;
  FilterFlags filter_;
  OutputFlags output_;
  EngineFlags engine_;
};

}  // namespace

CommandInfo impact_command() {
  return {
      .name = "impact",
      .summary = "List the lines of your Python code that a change breaks",
      .usages = {"A B | A..B --code PATH... [--fix | --diff]", "--no-index OLD NEW --code PATH...",
                 "--minimum --code PATH..."},
      .description =
          "Lists each use in your code that the change breaks or puts at risk, with what to write instead. "
          "It takes the sides that diff takes, such as two environments. The code is never run. It "
          "exits 1 where a use breaks, and 2 where a file could not be read.",
      .examples = {{"impact v1.0..v2.0 --code ../app", "What the upgrade breaks in the app"},
                   {"impact --no-index old new --code src --fix", "Mend src, from two environments"},
                   {"impact --minimum --code ../app", "The releases that the app can run on"}},
      .make = make_command<Impact>};
}

}  // namespace gitapi::cli
