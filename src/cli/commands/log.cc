#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "cli/flags/bare_paths.h"
#include "cli/flags/engine_flags.h"
#include "cli/flags/filter_flags.h"
#include "cli/io/entry_printer.h"
#include "cli/io/messages.h"
#include "gitapi/model/error.h"
#include "gitapi/releases/releases.h"
#include "gitapi/walk/commit_filter.h"

namespace gitapi::cli {
namespace {

bool may_be_symbol(const std::string& word) {
  const auto is_name = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; };
  return !word.empty() && is_name(word[0]) && word.find("..") == std::string::npos && !parse_version(word) &&
         std::ranges::all_of(word,
                             [&](unsigned char c) { return is_name(c) || std::isdigit(c) != 0 || c == '.'; });
}

git::Range range_of_log(const git::Repository& repository, const std::vector<std::string>& words) {
  try {
    return git::resolve_range(repository, words);
  } catch (const Error& error) {
    for (const std::string& word : words) {
      if (word != "HEAD" && may_be_symbol(word) && !git::try_resolve(repository, word))
        throw Error(fmt::format("{}; for a symbol, run 'gitapi history {}'", error.what(), word));
    }
    throw;
  }
}

// Few tags are on a commit that changed the API, so --decorate also gives each commit its first release.
std::unordered_map<ObjectId, std::string> first_releases(const engine::Engine& engine,
                                                         const git::WalkOptions& options) {
  std::vector<ObjectId> commits;
  git::CommitWalk walk(engine.repository(), options);
  while (const std::optional<git::WalkStep> step = walk.next()) commits.push_back(step->commit.id);
  return releases::Releases(engine.repository(), engine.settings().policy.tag_prefix).first_with(commits);
}

class Log : public Command {
 public:
  void declare(Flags& flags) override {
    flags.number("-n,--max-count", most_, "Stop after N commits are printed");
    flags.text("--after,--since", "DATE", since_, "Only commits after DATE");
    flags.text("--before,--until", "DATE", until_, "Only commits before DATE");
    flags.list("--author", "PATTERN", wanted_.authors, "Only commits whose author matches PATTERN");
    flags.list("--grep", "PATTERN", wanted_.messages, "Only commits whose message matches PATTERN");
    flags.toggle("-i,--regexp-ignore-case", wanted_.ignore_case, "Let --author and --grep ignore case");
    flags.toggle("-E,--extended-regexp", wanted_.extended,
                 "Read their patterns as extended regular expressions");
    flags.text("-S", "TEXT", counted_text_, "Only commits that change how often an API file holds TEXT");
    flags.toggle("--merges", wanted_.only_merges, "Only merges");
    flags.toggle("--no-merges", wanted_.no_merges,
                 "No merges; add --full-history for the commits that they brought");
    flags.toggle("--first-parent", first_parent_, "Follow first parents, as is the default");
    flags.toggle("--all", all_, "Start from every ref");
    flags.toggle("--decorate", decorate_, "Name the refs at each commit, and the first release that has it");
    flags.toggle("--reverse", reverse_, "Oldest first");
    flags.toggle("--full-history", full_history_,
                 "Visit every commit; a merge then shows only what no parent had");
    filter_.declare(flags);
    output_.declare_views(flags);
    output_.declare_patch(flags);
    output_.declare(flags, stream_formats());
    engine_.declare(flags);
  }

  int run(const Arguments& typed) override {
    git::Repository repository = git::Repository::open();
    Arguments arguments = with_bare_paths(repository, typed);
    if (all_) arguments.words.emplace_back("--all");
    const walk::CommitFilter commits(wanted_);
    walk::Walk walk{.commits = commits_of(repository, arguments), .wanted = most_, .progress = show_progress};
    if (!commits.empty())
      walk.commit_matters = [&](const CommitInfo& commit) { return commits.matches(commit); };
    engine::Engine engine(repository, engine_.settings(repository, arguments.paths));
    Output output(output_, arguments, &repository);
    filter_.describe(output.options);
    EntryPrinter printer(output, output_);
    std::unordered_map<ObjectId, std::string> first_release;
    if (decorate_) {
      output.options.refs = git::decorations(repository);
      first_release = first_releases(engine, walk.commits);
    }

    std::vector<walk::Entry> held;
    std::size_t count = 0;
    bool stopped = false;
    walk.prepare = [&](walk::Entry& entry) {
      filter_.apply(entry.review);
      if (!counted_text_.empty() && !walk::changes_count(repository, entry.review, counted_text_))
        return false;
      // A file that could not be read may hide a finding that the filter asks for.
      if (entry.review.findings.empty() && !filter_.empty() && summarize(entry.review).complete) return false;
      if (const auto release = first_release.find(entry.review.head.value_or(ObjectId{}));
          release != first_release.end())
        entry.review.first_release = release->second;
      printer.render(entry);
      return true;
    };
    walk.emit = [&](walk::Entry&& entry) {
      count += !entry.text.empty();
      stopped = count == most_;
      if (reverse_) {
        held.push_back(std::move(entry));
      } else if (!printer.print(entry)) {
        stopped = true;
      }
      return !stopped;
    };
    if (most_ != 0U) {
      const walk::WalkEnd end = walk::run(engine, walk);
      while (!held.empty() && printer.print(held.back())) held.pop_back();
      if (!stopped) {
        say_walk_end(end);
        filter_.say_unmet(engine, trees_at_ends(repository, walk.commits.range), arguments.paths);
      }
    }
    output.finish();
    return kExitDone;
  }

 private:
  git::WalkOptions commits_of(const git::Repository& repository, const Arguments& arguments) const {
    git::WalkOptions options{.range = range_of_log(repository, arguments.words),
                             .first_parent = first_parent_ || !full_history_};
    if (!since_.empty()) options.since = git::parse_date(since_);
    if (!until_.empty()) options.until = git::parse_date(until_);
    return options;
  }

  std::optional<std::size_t> most_;
  std::string since_;
  std::string until_;
  walk::WantedCommits wanted_;
  std::string counted_text_;
  bool first_parent_ = false;
  bool all_ = false;
  bool decorate_ = false;
  bool reverse_ = false;
  bool full_history_ = false;
  FilterFlags filter_;
  OutputFlags output_;
  EngineFlags engine_;
};

}  // namespace

CommandInfo log_command() {
  return {.name = "log",
          .summary = "List the commits that changed the API",
          .usages = {"[RANGE...] [-- PATH...]"},
          .description =
              "Lists each commit that changed the API, newest first. It follows first parents, so a "
              "pull request shows once, as it landed.",
          .examples = {{"log -n 10", "The last ten commits that changed the API"},
                       {"log --severity breaking --stable v1.0..v2.0", "What broke between two releases"},
                       {"log --oneline --symbol 'tf.keras.layers.*'", "The commits that touched a module"}},
          .make = make_command<Log>};
}

}  // namespace gitapi::cli
