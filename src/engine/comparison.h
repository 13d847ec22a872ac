#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/source_comparison.h"
#include "gitapi/tree/preloader.h"
#include "gitapi/tree/surfaces.h"

namespace gitapi::engine {

// Runs the stages from two layouts to findings. The changes borrow from the files that this holds.
class Comparison {
 public:
  // A second thread may read ahead. In a walk, the threads have other commits to judge.
  enum class Reading { kOnDemand, kAhead };
  Comparison(Context& context, const tree::Scanned& before, const tree::Scanned& after,
             Reading reading = Reading::kOnDemand);

  // Leaves out every API file but these, by their paths after. A change to source may show in any of its
  // files, so that is judged whole or not at all.
  void restrict_to(const std::set<std::string>& paths, bool keeps_source);
  // Source need not be judged where these symbols are the same on both sides.
  void narrow_source_to(std::vector<std::string> symbols) { source_.narrow_to(std::move(symbols)); }
  // Whether any source differs, or any possible API file that the pathspec admits.
  bool has_work() const;
  // Judges just the source and the files in focus, and says whether the whole is worth judging. Nothing else
  // may follow.
  bool probe(const Focus& focus);

  // Reads the files, and has each format judge its own.
  void judge(Hints hints);
  std::vector<Change>& changes() { return judgement_.changes; }
  bool is_from_source(const Occurrence& place) const { return source_.covers(place.symbol); }

  // Applies the pathspec and the policy, and folds.
  Review finish();
  // It may have to read unchanged files, so a walk does without.
  void say_whether_has_api(Review& review);

 private:
  // What one filing sees of the two sides.
  struct Part {
    Part(tree::FileStore& store, const Filing& its_filing, const tree::Scanned& old_side,
         const tree::Scanned& new_side);
    const Filing& filing;
    tree::ApiTree before;
    tree::ApiTree after;
    std::vector<tree::SurfacePair> pairs;
  };
  void note_missed_files(const Part& part);

  tree::FileStore& store_;
  const Settings& settings_;
  std::deque<Part> parts_;
  std::vector<tree::SurfacePair*> pairs_;  // of all parts
  SourceComparison source_;
  bool judges_source_ = true;
  std::vector<ChangedFile> files_;
  bool has_files_ = false;
  Judgement judgement_;
  std::optional<tree::Preloader> preloader_;  // last, since it borrows from the parts
};

}  // namespace gitapi::engine
