#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/preloader.h"
#include "engine/surfaces.h"
#include "gitapi/engine/engine.h"
#include "gitapi/match/match.h"
#include "gitapi/rules/rules.h"

namespace gitapi::engine {

// Runs the stages from two layouts to findings. The changes borrow from the files that this holds.
class Comparison {
 public:
  Comparison(FileStore& store, const Settings& settings, const Layout& before, const Layout& after);

  // Leaves out every file but these, by their paths after.
  void restrict_to(const std::set<std::string>& paths);
  // Whether any *.pbtxt file that the pathspec admits differs.
  bool has_work() const;
  // Judges just the files in focus, and says whether the whole is worth judging. Nothing else may follow.
  bool probe(const Focus& focus);

  // Lets a second thread read ahead. In a walk, the threads have other commits to judge.
  void preload();
  // Reads, matches and judges.
  void judge(match::Hints hints);
  std::vector<Change>& changes() { return changes_; }
  bool has_api();

  // Applies the pathspec and the policy, and folds.
  Review finish();

 private:
  void judge_ops(match::Hints& hints);
  void judge_goldens(const match::Hints& hints);
  void note_missed_files();
  bool has_golden(std::string_view implementation);

  FileStore& store_;
  const Settings& settings_;
  ApiTree before_;
  ApiTree after_;
  std::vector<FolderPair> pairs_;
  Surfaces surfaces_;
  std::vector<Change> changes_;
  std::set<std::string> material_;  // the files that differ by more than noise
  std::deque<rules::Context> contexts_;
  std::optional<Preloader> preloader_;  // last, since it borrows from the folders
};

}  // namespace gitapi::engine
