#pragma once

#include <string>
#include <vector>

#include "gitapi/releases/release_notes.h"
#include "gitapi/report/notes.h"

namespace gitapi::cli {

// The file of `notes --prepend`. Where it cannot take the notes, the Error says that it is unchanged.
class ChangelogFile {
 public:
  // One that is not there yet is empty.
  explicit ChangelogFile(std::string path);

  // New notes take the place of its "Unreleased" ones. This adds the spans that cover the rest of what those
  // held, such as a release that was tagged since they were written. The spans stay highest first.
  void catch_up(const git::Repository& repository, const releases::Releases& tags,
                std::vector<releases::ReleaseSpan>& spans) const;

  void put(const ReleaseNotes& notes, const std::string& markdown, const releases::Releases& tags);
  const std::string& text() const { return text_; }

 private:
  [[noreturn]] void fail(std::string_view why) const;

  std::string path_;
  std::string text_;
};

}  // namespace gitapi::cli
