#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/flags/engine_flags.h"
#include "cli/flags/record_flags.h"
#include "cli/flags/web_url.h"
#include "cli/io/output.h"
#include "gitapi/formats/table.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/record/folder.h"
#include "gitapi/record/packages.h"
#include "gitapi/record/setup.h"
#include "gitapi/report/safe_text.h"

namespace gitapi::cli {
namespace {

constexpr std::string_view kFirstPolicy = R"([gate]
# A change fails only where it breaks something that the latest release had.
baseline = "release"
# Lets a pull request accept its own breaks, with 'gitapi accept':
# accept_from = "change"
)";

// What a build carries that was not told where gitapi is hosted.
constexpr std::string_view kUnknownHome = "https://github.com/OWNER/gitapi";

bool worktree_has_api_files(git::Repository& repository, policy::Policy policy) {
  policy.python.packages.emplace();
  const ObjectId tree = git::snapshot_worktree(repository, formats::may_be_api_file);
  return engine::Engine(repository, {.policy = policy}).diff_trees(tree, tree).has_api;
}

class Init : public Command {
 public:
  void declare(Flags& flags) override {
    flags.choice("--forge", "NAME", forge_, {"github", "gitlab", "gitea"},
                 "Whose CI file to write (default: the remote's)");
    flags.text("--hosted-at", "URL", home_,
               "Where the CI job gets gitapi (default: where this one was released)");
    flags.toggle("--record", record_, "Also record goldens, which runs the packages' code");
    shared_.declare(flags);
  }

  int run(const Arguments& arguments) override {
    if (!arguments.paths.empty()) throw Error("init takes packages, not paths; see 'gitapi init --help'");
    git::Repository repository = git::Repository::open();
    top_ = repository.top();
    if (top_.empty()) throw Error("a bare repository has nowhere to put the files; run init in a clone");
    if (home_.empty()) home_ = *GITAPI_HOME != '\0' ? GITAPI_HOME : kUnknownHome;
    record::check_home(home_);
    policy_ = checkout_policy(&repository, "");
    named_ = arguments.words;
    std::ranges::for_each(named_, record::check_package_name);

    const bool wants_goldens = record_ || !shared_.output.empty() || !shared_.python.empty() ||
                               !shared_.may_print.empty() || !shared_.setup.empty() || shared_.timeout;
    const std::string output =
        policy_.record.output.empty() ? std::string(policy::kUsualOutput) : policy_.record.output;
    const bool has_files = worktree_has_api_files(repository, policy_);
    if (const auto recorded = has_files ? record::find_recorded(checkout_at(top_), output) : std::nullopt) {
      adopt_goldens(*recorded);
    } else if (has_files && (wants_goldens || named_.empty())) {
      done_.emplace_back("Found API files, so recorded nothing.");
    } else if (wants_goldens || policy_.record.names_packages) {
      record_packages(wants_goldens);
      if (wants_goldens && !worktree_has_api_files(repository, policy_))
        next_.emplace_back(
            "Make the goldens visible: git's ignore rules or the policy leave their folder out.");
    } else {
      name_packages();
    }
    write_policy();
    write_ci_file(repository);
    if (!written_.empty()) next_.push_back("Commit the new files: git add " + join(written_, " "));
    next_.emplace_back(
        recording_ ? "After changing the code, run 'gitapi record', and 'gitapi diff' to see what it did."
                   : "Run 'gitapi log' to see how the API has changed, and 'gitapi check' on a branch.");
    print_summary();
    return kExitDone;
  }

 private:
  // The policy's scope, with the command line on top.
  PythonScope scope_of(const std::vector<std::string>& packages) const {
    PythonScope scope = shared_.scope(policy_.record);
    if (!packages.empty()) scope.packages = packages;
    return scope;
  }

  [[noreturn]] static void fail_without_packages(const record::Layout& found) {
    throw Error(
        found.advice.empty()
            ? "found neither API files nor a Python package here; name one, as in 'gitapi init my_package'"
            : found.advice);
  }

  void name_packages() {
    if (named_.empty() && policy_.python.packages && policy_.python.packages->empty())
      throw Error("found no API files, and `packages = []` in the policy turns the reading of Python off");
    PythonScope scope = scope_of(named_);
    const record::Layout found = record::find_packages(checkout_at(top_), scope);
    if (found.packages.empty() || !found.advice.empty()) fail_without_packages(found);
    if (!scope.packages) scope.packages = found.packages;
    done_.push_back(fmt::format("Found {}, whose API is read from the source.", join(*scope.packages, ", ")));
    table_ = record::python_table(scope);
    policy_lacks_table_ = !named_.empty() && policy_.python.packages != named_;
    if (found.unstubbed.empty()) return;
    next_.push_back(fmt::format(
        "Source does not show what {} offers, which is compiled and has no stub. To judge it too, add a "
        "stub, or run "
        "'gitapi init --record'.",
        found.unstubbed[0] +
            (found.unstubbed.size() > 1 ? fmt::format(" (and {} more)", found.unstubbed.size() - 1) : "")));
  }

  // Notes the packages that have goldens or are to get some, and where they are imported from.
  PythonScope plan_recording(const std::vector<std::string>& packages, const std::string& output) {
    PythonScope scope = scope_of(packages);
    recording_ = record::find_packages(checkout_at(top_), scope);
    if (packages.empty() && !policy_.record.names_packages && !recording_->importable.empty())
      scope.packages = recording_->importable;
    if (!scope.packages) fail_without_packages(*recording_);
    if (!scope.paths && !recording_->paths.empty()) scope.paths = recording_->paths;
    table_ = record::record_table(scope, output, shared_.modules_that_print(policy_.record), shared_.setup);
    policy_lacks_table_ = !policy_.record.names_packages;
    return scope;
  }

  void adopt_goldens(const record::Recorded& recorded) {
    plan_recording(policy_.record.names_packages ? policy_.record.packages : recorded.packages,
                   recorded.folder);
    done_.push_back(fmt::format("Found the goldens of {} in {}, so recorded nothing.",
                                join(recorded.packages, ", "), recorded.folder));
    if (!policy_.record.names_packages)
      next_.emplace_back(
          "Run 'gitapi record --check'. Where you recorded with flags, it needs them under [record].");
  }

  void record_packages(bool now) {
    const std::string folder = shared_.folder(policy_.record, top_);
    const std::string from_top = std::filesystem::proximate(folder, top_);
    if (from_top.starts_with(".."))
      throw Error(fmt::format("--output '{}' is outside the repository", folder));
    const PythonScope scope = plan_recording(named_, from_top);
    if (!now) {
      next_.emplace_back("The policy has [record], and there are no goldens yet: run 'gitapi record'.");
      return;
    }
    policy::Recording plan = policy_.record;
    plan.paths = scope.paths;
    const std::vector<std::string>& packages = *scope.packages;
    const record::Update update =
        record::plan_update(folder, recorded_goldens(shared_.request(packages, plan, top_)), packages);
    if (!update.before.empty()) {
      throw Error(fmt::format("'{}/{}' exists, and init overwrites nothing; choose another --output", folder,
                              update.before.begin()->first));
    }
    record::apply(update);
    done_.push_back(fmt::format("Recorded the API of {} in {}.", join(packages, ", "), folder));
    written_.push_back(folder);
  }

  void write_policy() {
    const bool created =
        create(policy::kFileName, std::string(kFirstPolicy) + (table_.empty() ? "" : "\n" + table_));
    const bool has_flags = !shared_.include.empty() || !shared_.exclude.empty();
    if (!created && !table_.empty() && (policy_lacks_table_ || has_flags))
      next_.push_back(fmt::format("Put this in {}:\n{}", policy::kFileName, trimmed(table_)));
  }

  void write_ci_file(const git::Repository& repository) {
    using enum record::Forge;
    const std::optional<record::Forge> forge = forge_.empty() ? record::guess_forge(top_, web_url(repository))
                                               : forge_ == "github" ? kGitHub
                                               : forge_ == "gitlab" ? kGitLab
                                                                    : kGitea;
    if (!forge) {
      next_.emplace_back(
          "No remote names a forge. For a CI file, run 'gitapi init --forge github' (or gitlab, gitea).");
      return;
    }
    record::CiPlan plan{.forge = *forge, .home = home_, .version = GITAPI_VERSION};
    if (recording_) plan.goldens = goldens_job();
    const std::optional<record::CiFile> file = record::ci_file(top_, plan);
    if (!file) {
      done_.emplace_back("Kept the CI file as it was.");
      return;
    }
    if (file->is_addition) {
      next_.push_back(fmt::format("Add this to {}, and keep one `include` list there:\n{}", file->path,
                                  trimmed(file->text)));
    } else if (!create(file->path, file->text)) {
      return;
    }
    if (home_ == kUnknownHome && file->text.find("OWNER/gitapi") != std::string::npos) {
      next_.push_back(
          fmt::format("This build does not know where gitapi is hosted, which --hosted-at says. In {}, "
                      "replace OWNER/gitapi.",
                      file->path));
    }
  }

  // Like the interpreter that `record` would take, since the goldens may come from an earlier run.
  record::GoldensJob goldens_job() {
    record::GoldensJob job{.imports_from_checkout = !policy_.record.paths || !policy_.record.paths->empty()};
    try {
      const std::string python = interpreter::find(shared_.python, top_);
      job.python_version = record::version_of_python(python);
      job.targets = record::install_targets(checkout_at(top_), recording_->projects, python);
    } catch (const Error& error) {
      job.targets = record::install_targets(checkout_at(top_), recording_->projects, "");
      next_.push_back(fmt::format(
          "In the goldens' job, name the version of Python and the extras that you record with ({}).",
          error.what()));
    }
    if (job.targets.empty())
      next_.emplace_back("No project file says what the packages need, so install that in the goldens' job.");
    return job;
  }

  // False where something is there already.
  bool create(const std::string& from_top, const std::string& text) {
    namespace fs = std::filesystem;
    const fs::path path = fs::absolute(fs::path(top_) / from_top).lexically_proximate(fs::current_path());
    if (fs::exists(fs::symlink_status(path))) {
      done_.push_back(fmt::format("Kept {} as it was.", path.string()));
      return false;
    }
    std::error_code reported_below;
    fs::create_directories(path.parent_path(), reported_below);
    Output file({.file = path}, {}, nullptr);
    file.write(text);
    file.finish();
    done_.push_back(fmt::format("Wrote {}.", path.string()));
    written_.push_back(path);
    return true;
  }

  void print_summary() const {
    std::string text;
    for (const std::string& line : done_) text += report::safe_text(line) + "\n";
    text += "\nNext:\n";
    for (std::size_t step = 0; step < next_.size(); ++step) {
      std::string lead = fmt::format("  {}. ", step + 1);
      for (const std::string_view line : split(next_[step], '\n'))
        text += std::exchange(lead, "       ") + report::safe_text(line) + "\n";
    }
    Output output({}, {.no_pager = true}, nullptr);
    output.write(text);
    output.finish();
  }

  std::string forge_;
  std::string home_;
  bool record_ = false;
  RecordFlags shared_;

  std::string top_;
  std::vector<std::string> named_;
  policy::Policy policy_;
  std::string table_;  // what the policy should say of Python
  bool policy_lacks_table_ = false;
  std::optional<record::Layout> recording_;  // where there are recorded goldens
  std::vector<std::string> done_;
  std::vector<std::string> next_;
  std::vector<std::string> written_;
};

}  // namespace

CommandInfo init_command() {
  return {.name = "init",
          .summary = "Set a repository up: a policy and a CI file",
          .usages = {"[PACKAGE...] [--forge NAME] [--record]"},
          .description =
              "Writes a short policy, which names the Python packages that it finds, and the CI file for the "
              "remote's forge. It overwrites nothing, and runs none of your code. With --record, or with "
              "--output, --python, --setup, --may-print or --timeout, it also imports the packages and "
              "records their goldens. "
              "Recorded goldens get a second CI job, which checks that they are fresh.",
          .examples = {{"init", "Start here"},
                       {"init mylib --exclude 'mylib.gui'", "Name the package, and leave a part out"},
                       {"init --record", "For compiled modules, with the package's environment active"}},
          .make = make_command<Init>};
}

}  // namespace gitapi::cli
