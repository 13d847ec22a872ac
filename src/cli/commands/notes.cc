#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "cli/flags/engine_flags.h"
#include "cli/flags/filter_flags.h"
#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/release_notes.h"
#include "gitapi/report/notes.h"

namespace gitapi::cli {
namespace {

// One that is not there yet is empty.
std::string read_changelog(const std::string& path) {
  if (!std::filesystem::exists(path)) return {};
  std::ifstream file(path, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(path)) throw Error("it is not a readable file");
  return {std::istreambuf_iterator<char>(file), {}};
}

// A sort of file that is not read would otherwise be named for every release.
void say_diagnostics_once(const std::vector<ReleaseNotes>& releases) {
  std::set<std::string> said;
  for (const ReleaseNotes& notes : releases) {
    Review review{.base = notes.review.base, .head = notes.review.head};
    std::ranges::copy_if(
        notes.review.diagnostics, std::back_inserter(review.diagnostics),
        [&](const Diagnostic& each) { return !each.is_look_alike || said.insert(each.message).second; });
    say_diagnostics(review);
  }
}

class Notes : public Command {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--all-releases", all_releases_, "Write notes for every release tag");
    flags.choice("--style", "STYLE", style_, {"default", "keep-a-changelog"}, "How to lay out Markdown");
    flags.text("--prepend", "FILE", changelog_, "Put the notes at the top of the changelog FILE, once");
    output_.declare_verbose(flags, "Also internal API and base classes, with an entry for each finding");
    filter_.declare(flags);
    output_.declare(flags, {"markdown", "json", "html"});
    engine_.declare(flags);
  }

  int run(const Arguments& arguments) override {
    if (all_releases_ && !arguments.words.empty()) throw Error("give a range or --all-releases, not both");
    if (!changelog_.empty()) {
      if (output_.format != "markdown" || !output_.file.empty()) {
        throw Error("--prepend writes Markdown to its own file; leave out --format and --output");
      }
      output_.file = changelog_;
    }
    git::Repository repository = git::Repository::open();
    Output output(output_, arguments, &repository);
    if (!changelog_.empty() && changelog_ != "-" && !output.replaces_file())
      throw Error(
          fmt::format("'{}' is no file to keep a changelog in; --output can write there", changelog_));
    filter_.describe(output.options);
    engine::Engine engine(repository, engine_.settings(repository, arguments.paths));
    const std::vector<ReleaseNotes> releases = gather(engine, arguments);
    output.write(changelog_.empty() ? render(releases, output.options) : prepend(releases, output.options));
    output.finish();
    if (output_.format != "json") say_diagnostics_once(releases);
    if (!releases.empty() && !releases.front().review.has_api) say_no_api_files();
    return kExitDone;
  }

 private:
  std::vector<ReleaseNotes> gather(engine::Engine& engine, const Arguments& arguments) {
    git::Repository& repository = engine.repository();
    const std::string range = arguments.words.empty() ? "" : arguments.words.front();
    const std::optional<std::string>& configured = engine.settings().policy.tag_prefix;
    const releases::Releases tags(
        repository, all_releases_ ? configured : releases::tag_prefix_for(repository, range, configured));
    const std::vector<releases::ReleaseSpan> spans =
        all_releases_ ? releases::all_spans(repository, tags)
                      : std::vector{releases::span_of(repository, tags, range)};
    if (const std::vector<std::string> others = tags.passed_over(); !others.empty() && !tags.all().empty()) {
      say(
          fmt::format("these notes follow tags such as {}, and not {}; 'tag_prefix' under [releases] in the "
                      "policy chooses",
                      tags.all().back().tag, join(others, ", ")));
    }
    for (const releases::Release& release : tags.all()) tagged_.push_back(release.version);
    // Paths only hide entries, except in a monorepo, where they say which package the tags are for.
    std::optional<engine::Engine> whole;
    const bool is_monorepo = !tags.family().empty() && (configured || !tags.other_families().empty());
    if (!arguments.paths.empty() && !is_monorepo) whole.emplace(repository, engine_.settings(repository, {}));
    const releases::NotesHooks hooks{.narrow = [&](Review& review) { filter_.apply(review); },
                                     .progress = show_progress,
                                     .whole = whole ? &*whole : nullptr};
    std::vector<ReleaseNotes> releases;
    for (const releases::ReleaseSpan& span : spans) {
      ReleaseNotes notes = releases::release_notes(engine, repository, tags, span, hooks);
      const bool nothing_pending = all_releases_ && notes.name.empty() && notes.review.findings.empty() &&
                                   notes.review.diagnostics.empty();
      if (!nothing_pending)
        releases.push_back(output_.format == "json" ? std::move(notes) : report::as_shown(std::move(notes)));
    }
    git::Range ends{.include = {spans.front().head}};
    if (const std::optional<ObjectId>& base = spans.back().base) ends.exclude = {*base};
    filter_.say_unmet(engine, trees_at_ends(repository, ends), arguments.paths);
    return releases;
  }

  std::string markdown(const ReleaseNotes& notes, const report::Options& options) const {
    const auto style =
        style_ == "default" ? report::NotesStyle::kDefault : report::NotesStyle::kKeepAChangelog;
    return report::notes_markdown(notes, style, options);
  }

  std::string render(const std::vector<ReleaseNotes>& releases, const report::Options& options) const {
    if (output_.format == "html") return report::notes_html(releases, options);
    std::string text;
    for (const ReleaseNotes& notes : releases) {
      if (output_.format == "json") {
        text += report::notes_json(notes);
      } else {
        text += (text.empty() ? "" : "\n") + markdown(notes, options);
      }
    }
    return text;
  }

  std::string prepend(const std::vector<ReleaseNotes>& releases, const report::Options& options) const {
    try {
      std::string text = read_changelog(changelog_);
      for (auto notes = releases.rbegin(); notes != releases.rend(); ++notes) {
        text = report::with_release(text, *notes, markdown(*notes, options), tagged_);
      }
      return text;
    } catch (const Error& error) {
      throw Error(fmt::format("'{}' is unchanged: {}", changelog_, error.what()));
    }
  }

  bool all_releases_ = false;
  std::string style_ = "default";
  std::string changelog_;
  std::vector<Version> tagged_;
  FilterFlags filter_;
  OutputFlags output_{.format = "markdown"};
  EngineFlags engine_;
};

}  // namespace

CommandInfo notes_command() {
  return {
      .name = "notes",
      .summary = "Write release notes",
      .usages = {"[RANGE] [-- PATH...]"},
      .description =
          "Writes the net API difference between two revisions as release notes, each entry credited "
          "to its commit and pull request. The default range is the last release tag to HEAD.",
      .examples = {{"notes v1.0..v1.1 --surface v2", "One release, for the users of one surface"},
                   {"notes --prepend CHANGELOG.md --style keep-a-changelog", "Bring a changelog up to date"},
                   {"notes --all-releases --format html -o releases.html", "Every release on one page"}},
      .most_words = 1,
      .make = make_command<Notes>};
}

}  // namespace gitapi::cli
