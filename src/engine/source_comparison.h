#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gitapi/engine/context.h"

namespace gitapi::engine {

// The part of a comparison that is read from source: each package that not both sides have API files for.
// Packages pair by name, wherever their roots lie.
class SourceComparison {
 public:
  SourceComparison(Context& context, const tree::Scanned& before, const tree::Scanned& after);

  bool has_api() const { return !packages_.empty(); }
  bool has_work() const { return !changed_.empty() || !untracked_.empty() || roots_differ_; }
  std::string advice() const { return after_ != nullptr ? after_->roots.advice : std::string(); }

  // Whether this judges the package that holds the symbol.
  bool covers(std::string_view symbol) const;
  // Whether it does so in place of this format's files, which only one side has.
  bool replaces(const ApiFormat& format, std::string_view symbol) const;

  void narrow_to(std::vector<std::string> symbols);
  Judgement judge(Hints& hints, bool may_use_thread) const;
  void list_files(std::vector<ChangedFile>& files) const;

 private:
  void keep_lost_roots(const tree::Scanned& after);
  void note_switched_off(const tree::Scanned& before, const tree::Scanned& after);
  void report_roots(std::vector<Diagnostic>& diagnostics) const;

  Context& context_;
  std::shared_ptr<const SourceSide> before_;  // both are null where no source is read
  std::shared_ptr<const SourceSide> after_;
  std::vector<std::string> packages_;  // sorted
  std::vector<std::pair<std::string, const FileType*>> half_recorded_;
  std::vector<SourceDifference> changed_;
  std::vector<std::string> untracked_;
  std::vector<std::string> only_;  // sorted
  bool roots_differ_ = false;
};

}  // namespace gitapi::engine
