#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "gitapi/engine/settings.h"
#include "gitapi/tree/preloader.h"
#include "gitapi/tree/surfaces.h"

namespace gitapi::engine {

// Runs the stages from two layouts to findings. The changes borrow from the files that this holds.
class Comparison {
 public:
  // A second thread may read ahead. In a walk, the threads have other commits to judge.
  enum class Reading { kOnDemand, kAhead };
  Comparison(tree::FileStore& store, const Settings& settings, const tree::Scanned& before,
             const tree::Scanned& after, Reading reading = Reading::kOnDemand);

  // Leaves out every file but these, by their paths after.
  void restrict_to(const std::set<std::string>& paths);
  // Whether any possible API file that the pathspec admits differs.
  bool has_work() const;
  // Judges just the files in focus, and says whether the whole is worth judging. Nothing else may follow.
  bool probe(const Focus& focus);

  // Reads the files, and has each format judge its own.
  void judge(Hints hints);
  std::vector<Change>& changes() { return judgement_.changes; }
  bool has_api();

  // Applies the pathspec and the policy, and folds.
  Review finish();

 private:
  // What one filing sees of the two sides.
  struct Part {
    Part(tree::FileStore& store, const Filing& its_filing, const tree::Scanned& old_side,
         const tree::Scanned& new_side, const tree::Scope& scope);
    const Filing& filing;
    tree::ApiTree before;
    tree::ApiTree after;
    std::vector<tree::GroupPair> pairs;
  };
  void note_missed_files(const Part& part);

  tree::FileStore& store_;
  const Settings& settings_;
  std::deque<Part> parts_;
  std::vector<tree::GroupPair*> pairs_;  // of all parts
  std::vector<ChangedFile> files_;
  Judgement judgement_;
  std::optional<tree::Preloader> preloader_;  // last, since it borrows from the parts
};

}  // namespace gitapi::engine
