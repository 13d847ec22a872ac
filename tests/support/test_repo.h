#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/process.h"
#include "support/temp_folder.h"

namespace gitapi::test {

// A real repository on the branch `main`, made by running git. The same steps give the same ids: each
// commit is by "Test Author <author@example.com>", a day after the last, from 2020-01-01T12:00:00Z.
class TestRepo : public TempFolder {
 public:
  TestRepo();
  // Runs `git clone OPTIONS file://SOURCE`.
  TestRepo(const TestRepo& source, const std::vector<std::string>& clone_options);

  // These two give the new commit's id. `commit` takes in every change, and may be empty.
  std::string commit(const std::string& message);
  std::string merge(const std::string& revision, const std::string& message = "Merge");

  void branch(const std::string& name, const std::string& start = "HEAD");  // and switches to it
  void checkout(const std::string& revision);
  void tag(const std::string& name);  // annotated
  std::string id(const std::string& revision = "HEAD") const;
  void set_time(std::int64_t seconds) { time_ = seconds; }  // of the next commit

  // Gives the output without its last line end, and throws unless git succeeds.
  std::string git(std::vector<std::string> arguments, const std::string& input = "") const;
  RunResult try_git(std::vector<std::string> arguments) const;
  RunResult gitapi(const std::vector<std::string>& arguments, const Environment& env = {}) const;

  // What `git` runs with: this folder, the author and the date.
  RunOptions git_options() const;

 private:
  std::string committed();

  std::int64_t time_ = 1577880000;
};

}  // namespace gitapi::test
