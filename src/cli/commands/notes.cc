#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/flags/engine_flags.h"
#include "cli/flags/filter_flags.h"
#include "cli/io/changelog_file.h"
#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/changelog_spans.h"
#include "gitapi/releases/many_notes.h"
#include "gitapi/releases/surface_releases.h"
#include "gitapi/report/notes.h"

namespace gitapi::cli {
namespace {

// A sort of file that is not read would otherwise be named for every release.
void say_diagnostics_once(const std::vector<ReleaseNotes>& releases) {
  std::set<std::string> said;
  for (const ReleaseNotes& notes : releases) {
    Review review{.base = notes.review.base, .head = notes.review.head};
    std::ranges::copy_if(
        notes.review.diagnostics, std::back_inserter(review.diagnostics),
        [&](const Diagnostic& each) { return !each.is_said_once || said.insert(each.message).second; });
    say_diagnostics(review);
  }
}

class Notes : public Command {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--all-releases", all_releases_, "Write notes for every release tag");
    flags.text("--tag", "VERSION", tag_, "Head the notes of unreleased work with the tag that it will get");
    flags.choice("--style", "STYLE", style_, {"default", "keep-a-changelog"}, "How to lay out Markdown");
    flags.text("--prepend", "FILE", changelog_, "Put the notes at the top of the changelog FILE, once");
    output_.declare_verbose(flags, "Also internal API and base classes, with an entry for each finding");
    filter_.declare(flags);
    output_.declare(flags, {"markdown", "json", "html"});
    engine_.declare(flags);
  }

  int run(const Arguments& arguments) override {
    if (all_releases_ && !arguments.words.empty()) throw Error("give a range or --all-releases, not both");
    if (!tag_.empty() && !parse_version(tag_))
      throw Error(fmt::format("--tag takes the tag of a release, such as v1.2.0, and not '{}'", tag_));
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
    std::optional<ChangelogFile> changelog;
    if (!changelog_.empty()) changelog.emplace(changelog_);
    const std::string range = arguments.words.empty() ? "" : arguments.words.front();
    const releases::Releases tags(repository, tag_prefix(engine, range, arguments.paths));
    std::vector<releases::ReleaseSpan> spans = spans_of(repository, tags, range);
    if (changelog) changelog->catch_up(repository, tags, spans);
    const std::vector<ReleaseNotes> releases = gather(engine, tags, spans, arguments);
    for (auto notes = releases.rbegin(); changelog && notes != releases.rend(); ++notes) {
      if (notes->review.has_api || releases.size() == 1)
        changelog->put(*notes, report::notes_markdown(*notes, style(), output.options), tags);
    }
    output.write(changelog ? changelog->text() : render(releases, output.options));
    output.finish();
    if (output_.format != "json") say_diagnostics_once(releases);
    if (!releases.empty() && !releases.front().review.has_api)
      say_no_api_files(releases.front().review.why_no_api);
    return kExitDone;
  }

 private:
  std::optional<std::string> tag_prefix(const engine::Engine& engine, const std::string& range,
                                        const std::vector<std::string>& paths) const {
    const std::optional<Version> coming = parse_version(tag_);
    std::optional<std::string> prefix = engine.settings().policy.tag_prefix;
    const git::Repository& repository = engine.repository();
    if (const auto head = paths.size() == 1 ? git::try_resolve(repository, "HEAD") : std::nullopt) {
      const releases::SurfaceReleases families(repository, repository.commit(*head).tree, prefix);
      if (const releases::Releases* own = families.named_after(repository.prefix() + paths.front()))
        prefix = own->all().back().version.prefix;
    }
    if (coming && !family_of(coming->prefix).empty()) prefix = coming->prefix;
    return all_releases_ ? prefix : releases::tag_prefix_for(repository, range, prefix);
  }

  std::vector<releases::ReleaseSpan> spans_of(const git::Repository& repository,
                                              const releases::Releases& tags, const std::string& range) {
    std::vector<releases::ReleaseSpan> spans = all_releases_
                                                   ? releases::all_spans(repository, tags)
                                                   : std::vector{releases::span_of(repository, tags, range)};
    releases::chain_pre_releases(spans);
    const std::optional<Version> coming = parse_version(tag_);
    if (!coming) return spans;
    releases::ReleaseSpan& span = spans.front();
    for (const releases::Release& release : tags.all()) {
      if (!is_same_release(release.version, *coming)) continue;
      if (release.commit != span.head)
        throw Error(
            fmt::format("{0} is already tagged; 'gitapi notes A..{0}' writes its notes", release.tag));
      tag_.clear();
      return spans;
    }
    // A candidate's commit often becomes the release.
    if (const std::optional<Version> own = parse_version(span.name); own && own->is_final())
      throw Error(fmt::format("nothing is unreleased: the last commit is {}; leave out --tag", span.name));
    span.name.clear();
    return spans;
  }

  // The heading now names the version, so advice is for the one who typed it.
  void name_unreleased(ReleaseNotes& notes) const {
    const std::optional<Version> typed = parse_version(tag_);
    if (!typed || !notes.name.empty()) return;
    const std::optional<Version> advised = parse_version(notes.advice ? notes.advice->version : "");
    if (notes.advice && advised && typed->numbers < advised->numbers)
      say(fmt::format("the changes since {} ask for {}, not {}", notes.advice->since, notes.advice->version,
                      tag_));
    notes.name = tag_;
    notes.advice.reset();
  }

  // A range of commits asks for all that they did, and a release for its own modules.
  static bool is_by_tags(const releases::Releases& tags, const Arguments& arguments) {
    if (arguments.words.empty()) return true;
    const std::string& range = arguments.words.front();
    return std::ranges::count(tags.all(), range.substr(0, range.find("..")), &releases::Release::tag) > 0;
  }

  std::vector<ReleaseNotes> gather(engine::Engine& engine, const releases::Releases& tags,
                                   const std::vector<releases::ReleaseSpan>& spans,
                                   const Arguments& arguments) {
    git::Repository& repository = engine.repository();
    const std::optional<std::string>& configured = engine.settings().policy.tag_prefix;
    if (const std::vector<std::string> others = tags.passed_over(); !others.empty() && !tags.all().empty()) {
      say(
          fmt::format("these notes follow tags such as {}, and not {}; 'tag_prefix' under [releases] in the "
                      "policy chooses",
                      tags.all().back().tag, join(others, ", ")));
    }
    // Paths only hide entries, except in a monorepo, where they say which package the tags are for.
    std::optional<engine::Engine> whole;
    const bool is_monorepo = !tags.family().empty() && (configured || !tags.other_families().empty());
    if (!arguments.paths.empty() && !is_monorepo) whole.emplace(repository, engine_.settings(repository, {}));
    const releases::NotesHooks hooks{
        .narrow = [&](Review& review) { filter_.apply(review); },
        .progress = show_progress,
        .whole = whole ? &*whole : nullptr,
        .wants_members = output_.format == "html",
        .keeps_family = arguments.paths.empty() && filter_.empty() && is_by_tags(tags, arguments)};
    std::vector<ReleaseNotes> releases;
    for (ReleaseNotes& notes : releases::notes_of_each(engine, tags, spans, hooks)) {
      name_unreleased(notes);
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

  report::NotesStyle style() const {
    return style_ == "default" ? report::NotesStyle::kDefault : report::NotesStyle::kKeepAChangelog;
  }

  std::string render(const std::vector<ReleaseNotes>& releases, const report::Options& options) const {
    if (output_.format == "html") return report::notes_html(releases, options);
    if (output_.format == "markdown") return report::notes_markdown(releases, style(), options);
    std::string text;
    for (const ReleaseNotes& notes : releases) text += report::notes_json(notes);
    return text;
  }

  bool all_releases_ = false;
  std::string style_ = "default";
  std::string changelog_;
  std::string tag_;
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
