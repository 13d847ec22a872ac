#pragma once

#include <memory>
#include <string>
#include <vector>

namespace gitapi::git {

// The paths after "--", as git reads them. An empty one matches everything. Safe to share by threads.
class Pathspec {
 public:
  Pathspec() = default;
  // `prefix` is Repository::prefix().
  Pathspec(const std::vector<std::string>& patterns, const std::string& prefix);

  bool empty() const { return patterns_ == nullptr; }
  bool matches(const std::string& path) const;  // a file's path from the top

 private:
  struct Patterns;
  std::shared_ptr<const Patterns> patterns_;
};

}  // namespace gitapi::git
