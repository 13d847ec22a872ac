// One edit together with one distraction: `check` must exit 1 for a break, and 0 for any other edit.
// docs/gate.md lists the variables that make a longer run, on real files.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "gitapi/model/text.h"
#include "history.h"
#include "support/test_repo.h"

namespace gitapi::test {
namespace {

std::vector<Generator> generators() {
  return {golden_generator(),    api_def_generator(), dump_generator(),  klib_generator(),
          signature_generator(), project_generator(), source_generator()};
}

constexpr int kCasesPerRepository = 250;

std::string setting(const std::string& name, const std::string& usual) {
  const char* value = std::getenv(("GITAPI_PROPERTY_" + name).c_str());
  return value != nullptr ? value : usual;
}

Files files_in(const std::filesystem::path& folder) {
  Files files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file() || entry.file_size() == 0) continue;
    files["api/" + entry.path().lexically_relative(folder).string()] =
        replaced(read_file(entry.path()), "\r", "");
  }
  return files;
}

// `head` with what `side` did to `base`. Nothing where both changed one file.
std::optional<Files> merged(const Files& base, const Files& side, Files head) {
  const auto same = [](const Files& a, const Files& b, const std::string& path) {
    return a.contains(path) ? b.contains(path) && a.at(path) == b.at(path) : !b.contains(path);
  };
  for (const Files* files : {&base, &side}) {
    for (const auto& [path, text] : *files) {
      if (same(base, side, path) || (files == &side && base.contains(path))) continue;
      if (!same(base, head, path)) return std::nullopt;
      head.erase(path);
      if (side.contains(path)) head[path] = side.at(path);
    }
  }
  return head;
}

// The branches mainN and topicN, made from the seed N alone.
class Case {
 public:
  Case(const Generator& generator, int number, History& history, const History::Commit& root)
      : generator_(generator), number_(number), random_(static_cast<unsigned>(number)), history_(history) {
    breaks_ = random_() % 3 != 0;
    if (random_() % 5 == 0) {
      make_with_merge(root);
    } else {
      make_with(pick(generator.distractions, random_), root);
    }
  }

  bool breaks() const { return breaks_; }
  std::string range() const { return fmt::format("main{0}..topic{0}", number_); }
  std::string story() const { return fmt::format("case {}: {}", number_, story_); }

 private:
  std::string edit(Files& files, bool breaks) {
    for (int tries = 0; tries < 10'000; ++tries) {
      const ApiEdit& chosen = pick(generator_.edits, random_);
      if (chosen.breaks != breaks) continue;
      edited_ = chosen.apply(files, random_);
      if (!edited_.empty()) return chosen.name + " " + edited_;
    }
    throw std::runtime_error("no edit suits these files");
  }

  void finish(const History::Commit& target, const History::Commit& head) {
    history_.name(target, fmt::format("main{}", number_));
    history_.name(head, fmt::format("topic{}", number_));
  }

  void make_with(const Distraction& distraction, const History::Commit& root) {
    Files files = root.files;
    if (distraction.prepare) distraction.prepare(files, random_);
    const History::Commit base = history_.commit(files, {&root});
    story_ = edit(files, breaks_) + ", with " + distraction.name;
    distraction.apply(base.files, files, random_);
    finish(base, history_.commit(std::move(files), {&base}));
  }

  // Main has a break of its own, which the branch must neither be blamed for nor hide behind.
  void make_with_merge(const History::Commit& root) {
    Files ours;
    Files theirs;
    std::optional<Files> both;
    while (!both) {
      ours = theirs = root.files;
      story_ = edit(ours, breaks_);
      const std::string edited_by_us = edited_;
      edit(theirs, true);
      // One file can cancel a line of another, and then that line cannot break any more.
      if (edited_ != edited_by_us) both = merged(root.files, theirs, ours);
    }
    const History::Commit lower = history_.commit(root.files, {&root});
    const History::Commit main = history_.commit(theirs, {&root});
    const History::Commit topic = history_.commit(ours, {&lower});
    const unsigned shape = random_() % 4;
    story_ += std::array{", behind main", ", with a merge from main", ", with a criss-cross merge",
                         ", on a branch that main has squashed"}[shape];
    if (shape == 0) return finish(main, topic);
    if (shape == 3) return finish(main, history_.commit(*both, {&topic}));
    const History::Commit merge = history_.commit(*both, {&topic, &main});
    finish(shape == 1 ? main : history_.commit(theirs, {&main, &lower}), merge);
  }

  const Generator& generator_;
  int number_;
  Random random_;
  History& history_;
  bool breaks_ = false;
  std::string story_;
  std::string edited_;  // by the last edit
};

class GateProperty : public testing::TestWithParam<Generator> {};
INSTANTIATE_TEST_SUITE_P(Formats, GateProperty, testing::ValuesIn(generators()),
                         [](const auto& format) { return format.param.name; });

TEST_P(GateProperty, FailsExactlyForTheBreaks) {
  const std::string folder = setting("FOLDER", "");
  const Files start = folder.empty() ? GetParam().start : files_in(folder);
  const int first = std::stoi(setting("FIRST", "1"));
  const int end = first + std::stoi(setting("CASES", "150"));
  std::map<bool, int> tried;
  std::map<bool, int> wrong;
  for (int next = first; next < end;) {
    History history;
    const History::Commit root = history.commit(start, {});
    std::vector<Case> cases;
    while (next < end && cases.size() < kCasesPerRepository)
      cases.emplace_back(GetParam(), next++, history, root);
    const TestRepo repo;
    repo.git({"fast-import", "--quiet", "--force"}, history.stream());
    if (const std::string kept = setting("KEEP", ""); !kept.empty())
      repo.git({"clone", "--quiet", "--bare", ".", kept});
    for (const Case& each : cases) {
      const RunResult result =
          run({setting("BINARY", GITAPI_BINARY), "check", each.range()}, {.cwd = repo.path()});
      ++tried[each.breaks()];
      if (result.exit_code == (each.breaks() ? 1 : 0)) continue;
      ++wrong[each.breaks()];
      ADD_FAILURE() << each.story() << "\nexit " << result.exit_code << "\n"
                    << (result.out + result.err).substr(0, 600);
    }
  }
  fmt::print("missed {} of {} breaks, and failed {} of {} harmless edits\n", wrong[true], tried[true],
             wrong[false], tried[false]);
}

}  // namespace
}  // namespace gitapi::test
