#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/flags/bare_paths.h"
#include "cli/flags/sides.h"
#include "cli/io/messages.h"
#include "cli/io/output.h"
#include "gitapi/formats/table.h"
#include "gitapi/git/revisions.h"
#include "gitapi/git/subtree.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/deprecations.h"
#include "gitapi/report/listing.h"

namespace gitapi::cli {
namespace {

std::vector<std::string> listed_kinds() {
  std::vector<std::string> names;
  for (const Subject subject :
       {Subject::kModule, Subject::kClass, Subject::kFunction, Subject::kMethod, Subject::kAttribute,
        Subject::kField, Subject::kEnumValue, Subject::kDefinition})
    names.push_back(report::listed_kind(subject));
  return names;
}

template <typename Test>
bool allows(const std::vector<std::string>& wanted, Test test) {
  return wanted.empty() || std::ranges::any_of(wanted, test);
}

class Ls : public Command {
 public:
  void declare(Flags& flags) override {
    flags.toggle("--no-index", no_index_, "List a folder or a file, outside any repository");
    flags.list("--symbol", "GLOB", symbols_, "Only these symbols, and their members");
    add_list(flags, "--kind", "KIND", kinds_, "Only these kinds: " + join(listed_kinds(), ", "));
    add_list(flags, "--surface", "NAME", surfaces_, "Only these surfaces, such as v2");
    flags.toggle("--stable", stable_only_, "Leave out what is experimental or internal");
    flags.toggle("--deprecated", deprecated_only_,
                 "Only what is deprecated; with deprecated_for, what may go now");
    flags.toggle("-v,--verbose", verbose_, "Add the file and line of each symbol");
    output_.declare(flags, {"text", "json"});
    engine_.declare(flags);
  }

  int run(const Arguments& typed) override {
    for (const std::string& kind : kinds_) {
      if (std::ranges::count(listed_kinds(), kind) == 0)
        throw Error(fmt::format("--kind takes one of {}, not '{}'", join(listed_kinds(), ", "), kind));
    }
    git::Repository repository = no_index_ ? git::Repository::in_memory() : git::Repository::open();
    const Arguments arguments = no_index_ ? typed : with_bare_paths(repository, typed);
    if (arguments.words.size() > 1) throw Error("ls takes one revision; put paths after '--'");
    engine::Settings settings;
    Review about;  // the commit, the diagnostics and how names are shown
    const ObjectId tree = choose_tree(repository, arguments, settings, about.head);
    engine::Engine engine(repository, std::move(settings));
    engine::Listing listing = engine.list(tree);
    about.naming = engine.naming();
    about.diagnostics = std::move(listing.diagnostics);
    keep_wanted(listing.symbols, about.naming);
    std::map<std::string, std::size_t> waiting;
    if (deprecated_only_) waiting = releases::keep_removable(engine, about.head, listing.symbols);

    Output output(output_, arguments, no_index_ ? nullptr : &repository);
    if (verbose_) output.options.view = report::View::kVerbose;
    const bool is_json = output_.format == "json";
    output.write(is_json ? report::listing_json(listing.symbols, about)
                         : report::listing_text(listing.symbols, about, output.options));
    if (!is_json) say_diagnostics(about);
    if (!listing.has_api) say_no_api_files(listing.why_no_api);
    if (listing.has_api && listing.symbols.empty() && waiting.empty()) say("no symbol matches");
    for (const auto& [release, count] : waiting) {
      say(fmt::format("left out {} deprecated {} that may go only {}", count, count == 1 ? "name" : "names",
                      release.empty() ? "after enough releases" : "once " + release + " is out"));
    }
    output.finish();
    return kExitDone;
  }

 private:
  static void add_list(Flags& flags, const char* name, const char* value_name,
                       std::vector<std::string>& values, std::string help) {
    flags.add({.names = name,
               .value_name = value_name,
               .help = std::move(help),
               .set = [&values](const std::string& list) {
                 for (const std::string_view value : split(list, ',')) values.emplace_back(value);
               }});
  }

  ObjectId choose_tree(git::Repository& repository, const Arguments& arguments, engine::Settings& settings,
                       std::optional<ObjectId>& commit) const {
    if (no_index_) {
      if (arguments.words.empty()) throw Error("--no-index takes a folder or a file");
      const std::string& path = arguments.words.front();
      settings = engine_.settings(repository, arguments.paths, checkout_policy(nullptr, engine_.config));
      settings.folder_name = folder_name_of(path);
      return snapshot_path(repository, path, formats::shared_file_name(path, path));
    }
    const std::string revision = arguments.words.empty() ? "HEAD" : arguments.words.front();
    settings = engine_.settings(repository, arguments.paths);
    if (const std::optional<git::Subtree> subtree = git::resolve_subtree(repository, revision)) {
      settings = for_subtree(std::move(settings), subtree->path, arguments.paths);
      return git::tree_of(repository, *subtree, formats::shared_file_name(subtree->path, subtree->path));
    }
    commit = git::resolve(repository, revision);
    return repository.commit(*commit).tree;
  }

  void keep_wanted(std::vector<ListedSymbol>& symbols, const Naming& naming) {
    std::set<std::string> known;
    for (const ListedSymbol& listed : symbols) known.insert(listed.surface);
    for (std::string& surface : surfaces_) {
      surface = read_surface(naming, surface);
      if (!known.empty() && !known.contains(surface)) {
        throw Error(fmt::format("there is no surface called '{}'; there are {}", surface,
                                join({known.begin(), known.end()}, ", ")));
      }
    }
    std::vector<TypedName> names;
    for (const std::string& typed : symbols_)
      names.insert(names.end(), {TypedName{typed}, read_name(naming, typed)});
    std::erase_if(symbols, [&](const ListedSymbol& listed) {
      const auto is_named = [&](const TypedName& typed) {
        return typed.reaches(listed.surface) &&
               (is_within(listed.symbol, typed.name) || glob_matches(typed.name, listed.symbol));
      };
      return listed.unlisted || (stable_only_ && listed.stability != Stability::kStable) ||
             !allows(surfaces_, [&](const std::string& surface) { return surface == listed.surface; }) ||
             !allows(kinds_,
                     [&](const std::string& kind) { return kind == report::listed_kind(listed.subject); }) ||
             !(names.empty() || std::ranges::any_of(names, is_named));
    });
  }

  bool no_index_ = false;
  bool stable_only_ = false;
  bool deprecated_only_ = false;
  bool verbose_ = false;
  std::vector<std::string> symbols_;
  std::vector<std::string> kinds_;
  std::vector<std::string> surfaces_;
  OutputFlags output_;
  EngineFlags engine_;
};

}  // namespace

CommandInfo ls_command() {
  return {.name = "ls",
          .summary = "Print the API at a revision",
          .usages = {"[REV | REV:PATH] [-- PATH...]", "--no-index PATH"},
          .description = "Prints every symbol that a revision has, by default HEAD, with its signature.",
          .examples = {{"ls v2.0 --symbol 'lib.audio'", "One module, as it was released"},
                       {"ls --kind class --format json", "Every class, for a script"},
                       {"ls --deprecated", "What may be removed now"}},
          .make = make_command<Ls>};
}

}  // namespace gitapi::cli
