#pragma once

#include <string>
#include <vector>

#include "support/test_repo.h"

namespace gitapi::test {

// A repository laid out as TensorFlow's is. Both write every member, on the surfaces v1 and v2.
class Project : public TestRepo {
 public:
  void module(const std::string& path, const std::vector<std::string>& members);
  void klass(const std::string& path, const std::vector<std::string>& classes,
             const std::vector<std::string>& members);
  void op(const std::string& name, const std::string& summary, const std::string& fields = "");
  void remove_op(const std::string& name);

  // The output of a run that must succeed and say nothing on stderr.
  std::string out(const std::vector<std::string>& arguments) const;
};

// Three releases, v1.0.0, v1.1.0 (tagged on a release branch) and v2.0.0, and one commit after them.
// The tag `pull` is the merge of a pull request that renames an op.
class Story : public Project {
 public:
  Story();
};

// Compares with tests/cli/snapshots/NAME. With GITAPI_UPDATE_SNAPSHOTS=1, it writes that file.
void expect_snapshot(const std::string& name, const std::string& actual);

// Exit code 2, nothing on stdout, and one line on stderr that holds `words`.
void expect_refusal(const RunResult& result, const std::string& words);

}  // namespace gitapi::test
