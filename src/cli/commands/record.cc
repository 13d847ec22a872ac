#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/flags/engine_flags.h"
#include "cli/flags/record_flags.h"
#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/record/folder.h"

namespace gitapi::cli {
namespace {

// A source archive or a container's copy of the code has no repository, and can be recorded all the same.
std::string project_top() {
  try {
    const std::string top = git::Repository::open().top();
    return top.empty() ? "." : top;
  } catch (const Error&) {
    return ".";
  }
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./+@:,=";
  return word.find_first_not_of(kPlain) == std::string::npos ? word
                                                             : "'" + replaced(word, "'", "'\\''") + "'";
}

// No policy applies: a golden is stale even where its change would be let through.
Review review_of(const record::Update& update, const std::string& top) {
  std::string folder = std::filesystem::proximate(update.folder, top);
  if (folder.starts_with("..")) folder = std::filesystem::weakly_canonical(update.folder).filename();
  git::Repository repository = git::Repository::in_memory();
  const auto tree = [&](const record::Files& changed) {
    record::Files files;
    for (const record::Files* part : {&changed, &update.unchanged}) {
      for (const auto& [name, text] : *part)
        files[(std::filesystem::path(folder) / name).lexically_normal()] = text;
    }
    return git::snapshot_texts(repository, files);
  };
  const ObjectId before = tree(update.before);
  const ObjectId after = tree(update.after);
  return engine::Engine(repository, {}).diff_trees(before, after);
}

class Record : public Command {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--check", check_, "Write nothing, and exit 1 where the goldens are stale");
    shared_.declare(flags);
    flags.choice("--format", "FORMAT", output_.format, review_formats(), "How --check prints (default text)");
    flags.text("--config", "FILE", config_, "Read the policy from FILE instead of .gitapi.toml");
  }

  int run(const Arguments& arguments) override {
    if (!arguments.paths.empty()) throw Error("record takes packages, not paths; see 'gitapi record --help'");
    if (!check_ && output_.format != "text") throw Error("--format goes with --check");
    const std::string top = project_top();
    policy::Recording policy = policy_at(top).record;
    if (arguments.words.empty() && !policy.names_packages) find_packages(top, policy);
    const std::vector<std::string>& packages = arguments.words.empty() ? policy.packages : arguments.words;

    record::Files goldens = recorded_goldens(shared_.request(packages, policy, top));
    // The policy's packages are all that its folder should hold.
    const bool whole_folder = arguments.words.empty() && shared_.output.empty();
    const record::Update update = record::plan_update(shared_.folder(policy, top), std::move(goldens),
                                                      whole_folder ? std::vector<std::string>() : packages);
    if (check_) return check(update, top, arguments);
    record::apply(update);
    const auto deleted = std::ranges::count_if(
        update.before, [&](const auto& file) { return !update.after.contains(file.first); });
    say(fmt::format("recorded {} in {}: {} written, {} deleted, {} unchanged", join(packages, ", "),
                    update.folder, update.after.size(), deleted, update.unchanged.size()));
    return kExitDone;
  }

 private:
  void find_packages(const std::string& top, policy::Recording& policy) const {
    const record::Layout found = record::find_packages(checkout_at(top), shared_.scope(policy));
    if (!found.advice.empty()) throw Error(found.advice);
    if (found.importable.empty())
      throw Error("found no Python package here; name one, as in 'gitapi record my_package'");
    policy.packages = found.importable;
    if (!found.paths.empty()) policy.paths = found.paths;
  }

  policy::Policy policy_at(const std::string& top) const {
    const std::filesystem::path usual = std::filesystem::proximate(top) / policy::kFileName;
    const bool has_usual = config_.empty() && std::filesystem::exists(std::filesystem::symlink_status(usual));
    return checkout_policy(nullptr, has_usual ? usual.lexically_normal().string() : config_);
  }

  int check(const record::Update& update, const std::string& top, const Arguments& arguments) const {
    const Review review = update.is_empty() ? Review() : review_of(update, top);
    // Bytes alone differ between versions of Python, and with what a module imports for its own use.
    const bool stale = !review.findings.empty() || !summarize(review).complete || !review.has_api ||
                       !update.in_the_way.empty();
    if (stale || output_.format != "text") {
      Output output(output_, {.no_pager = true}, nullptr);
      print_review(output, output_, review);
    }
    say(stale ? fmt::format("the goldens in {} are stale; to mend them, run: {}", update.folder,
                            remedy(arguments))
              : fmt::format("the goldens in {} are up to date", update.folder));
    return stale ? kExitPolicyFailed : kExitDone;
  }

  std::string remedy(const Arguments& arguments) const {
    std::string line = "gitapi record";
    for (const std::string& package : arguments.words) line += " " + package;
    const auto add = [&](std::string_view flag, const std::vector<std::string>& values) {
      for (const std::string& value : values) {
        if (!value.empty()) line += fmt::format(" {} {}", flag, shell_word(value));
      }
    };
    add("--output", {shared_.output});
    add("--python", {shared_.python});
    add("--config", {config_});
    add("--include", shared_.include);
    add("--exclude", shared_.exclude);
    add("--may-print", shared_.may_print);
    add("--setup", {shared_.setup});
    if (shared_.timeout) add("--timeout", {std::to_string(*shared_.timeout)});
    return line;
  }

  bool check_ = false;
  std::string config_;
  RecordFlags shared_;
  OutputFlags output_;
};

}  // namespace

CommandInfo record_command() {
  return {.name = "record",
          .summary = "Write down the API of Python packages, as goldens",
          .usages = {"[PACKAGE...] [--output DIR] [--python PATH] [--check]"},
          .description =
              "Imports the packages, which runs their code, and writes their public API to the files that "
              "every other command reads. The packages default to those in the policy, or else to "
              "those that the project's files declare. Commit the files, and record again whenever the API "
              "changes.",
          .examples = {{"record", "Bring the goldens up to date"},
                       {"record --check", "Fail where somebody forgot to"},
                       {"record click --output new", "The API of an installed package"}},
          .make = make_command<Record>};
}

}  // namespace gitapi::cli
