#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/flags/gate_flags.h"
#include "cli/io/atomic_file.h"
#include "cli/io/messages.h"
#include "gitapi/engine/policy_file.h"
#include "gitapi/gate/entries.h"
#include "gitapi/git/revisions.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "gitapi/report/safe_text.h"

namespace gitapi::cli {
namespace {

// The working tree's policy, or the one that --config names.
class PolicyFile {
 public:
  PolicyFile(const git::Repository& repository, const std::string& config)
      : name_(config.empty() ? policy::kFileName : config),
        path_(config.empty() ? repository.top() + '/' + name_ : config) {
    if (config.empty() && repository.top().empty())
      throw Error("a bare repository has no policy file to edit; name one with --config");
    if (std::filesystem::exists(std::filesystem::symlink_status(path_))) bytes_ = policy_bytes(path_, name_);
    policy_ = engine::parse_policy(bytes_, name_);
  }

  const std::string& name() const { return name_; }
  const std::string& bytes() const { return bytes_; }
  const policy::Policy& policy() const { return policy_; }

  // Nothing is written that the gate could not read, as when it would pass the limit of size.
  void replace(const std::string& bytes) const {
    try {
      engine::parse_policy(bytes, name_);
    } catch (const Error& error) {
      throw Error(
          fmt::format("{} is unchanged, since the result could not be read: {}", name_, error.what()));
    }
    write_whole(path_, bytes);
  }

 private:
  std::string name_;
  std::string path_;
  std::string bytes_;
  policy::Policy policy_;
};

std::string entries_counted(std::size_t count) {
  return count == 1 ? "1 entry" : fmt::format("{} entries", count);
}

std::string stage_text(const gate::EntryState& state) {
  using enum gate::EntryState::Stage;
  if (state.stage == kSpent) return "spent in " + state.release;
  return state.stage == kUnreleased ? "unreleased" : state.stage == kStanding ? "standing" : "waiting";
}

void print_lines(const std::vector<std::string>& lines) {
  Output output({}, {.no_pager = true}, nullptr);
  for (const std::string& line : lines) output.write(report::safe_text(line) + '\n');
  output.finish();
}

class Accept : public Command {
 public:
  void declare(Flags& flags) override {
    flags.text("--reason", "TEXT", reason_,
               "Why the break is made, or what users should do; notes repeat it");
    flags.toggle("--cached,--staged", staged_, "Accept what 'check --staged' fails");
    flags.toggle("--list", list_, "Show each entry, and whether a release has made it spent");
    flags.toggle("--prune", prune_, "Delete the entries that are spent");
    gate_.declare_comparison(flags);
  }

  int run(const Arguments& arguments) override {
    const bool adds = !list_ && !prune_;
    if (!adds && ((list_ && prune_) || staged_ || !reason_.empty() || !arguments.words.empty()))
      throw Error("--list and --prune each stand alone, without a base or a reason");
    if (adds && trimmed(reason_).empty())
      throw Error("say why, as in: gitapi accept --reason \"Call pay instead\"");
    git::Repository repository = git::Repository::open();
    const PolicyFile file(repository, gate_.reading.config);
    if (adds) return add(repository, arguments, file);

    engine::Engine engine(repository, gate_.reading.settings(repository, {}, file.policy()));
    std::vector<gate::EntryState> states = gate::states_of_entries(engine, git::resolve(repository, "HEAD"));
    if (prune_) prune(states, file);
    std::vector<std::string> lines;
    for (const gate::EntryState& state : states) {
      const policy::Entry& entry = state.entry;
      const std::string subject = state.headline.empty() ? join(entry.names, ", ") : state.headline;
      lines.push_back(fmt::format("{}  {}  {}{}{}", entry.fingerprint + entry.symbol, stage_text(state),
                                  subject, subject.empty() ? "" : ": ", entry.reason));
    }
    print_lines(lines);
    if (list_ && states.empty()) say(fmt::format("{} has no entries", file.name()));
    return kExitDone;
  }

 private:
  int add(git::Repository& repository, const Arguments& arguments, const PolicyFile& file) const {
    const forge::Job job = forge::read_job();
    gate::Examined examined = staged_ ? gate_.compare_staged(repository, arguments, job)
                                      : gate_.compare(repository, arguments, job);
    const std::vector<gate::SpentEntry> spent = examined.spent;
    Review review = gate_.judge(std::move(examined), {});
    const Verdict verdict = review.verdict.value_or(Verdict());
    if (!verdict.version.empty())
      throw Error("no entry can accept a version; name a base, as in 'gitapi accept main'");
    if (verdict.outcome == Outcome::kIncomplete) {
      say_diagnostics(review);
      throw Error(review.has_api ? "nothing accepts an unreadable API file; mend it first"
                                 : "there are no API files, so there is nothing to accept");
    }
    const std::vector<policy::NewEntry> entries =
        gate::entries_to_add(std::move(review), file.policy(), spent, reason_);
    if (entries.empty()) {
      say(verdict.failing.empty() ? "the check passes, so there is nothing to accept"
                                  : fmt::format("{} already accepts all that fails", file.name()));
      return kExitDone;
    }
    file.replace(policy::with_entries(file.bytes(), file.policy(), entries));
    std::vector<std::string> lines;
    lines.reserve(entries.size());
    for (const policy::NewEntry& each : entries)
      lines.push_back(each.entry.fingerprint + "  " + each.comment);
    print_lines(lines);
    const char* next = !gate_.reading.config.empty() ? ""
                       : verdict.gate.accepts_from_change
                           ? "; commit it with this change"
                           : "; merge that file first, since the gate reads the target's";
    say(fmt::format("added {} to {}{}", entries_counted(entries.size()), file.name(), next));
    return kExitDone;
  }

  // Leaves the states of the entries that it has deleted.
  static void prune(std::vector<gate::EntryState>& states, const PolicyFile& file) {
    std::erase_if(
        states, [](const gate::EntryState& state) { return state.stage != gate::EntryState::Stage::kSpent; });
    if (states.empty()) return say("no entry is spent");
    std::vector<policy::Entry> spent;
    spent.reserve(states.size());
    for (const gate::EntryState& state : states) spent.push_back(state.entry);
    file.replace(policy::without_entries(file.bytes(), file.policy(), spent));
    say(fmt::format("deleted {} from {}", entries_counted(spent.size()), file.name()));
  }

  std::string reason_;
  bool staged_ = false;
  bool list_ = false;
  bool prune_ = false;
  GateFlags gate_;
};

}  // namespace

CommandInfo accept_command() {
  return {
      .name = "accept",
      .summary = "Record that a break is intended",
      .usages = {"[BASE | RANGE] --reason TEXT", "--list", "--prune"},
      .description =
          "Adds an [[accept]] entry to the working tree's .gitapi.toml for each finding that the same check "
          "fails. An entry accepts only what was seen, and release notes give its reason as what to do. The "
          "rest of the file stays as it is.",
      .examples = {{"accept --reason 'Call pay instead'", "The breaks of this branch"},
                   {"accept --prune", "After a release, delete the entries that it has spent"}},
      .most_words = 1,
      .make = make_command<Accept>};
}

}  // namespace gitapi::cli
