#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "gitapi/git/repository.h"

// git's revision syntax. Failures throw Error, and name a shallow clone where that is the cause.
namespace gitapi::git {

// One revision, peeled to a commit.
ObjectId resolve(const Repository& repository, const std::string& revision);
std::optional<ObjectId> try_resolve(const Repository& repository, const std::string& revision);

// The commits reachable from `include` and not from `exclude`.
struct Range {
  std::vector<ObjectId> include;
  std::vector<ObjectId> exclude;
};

// Arguments as `git log` takes them, "--all" among them; none means HEAD.
Range resolve_range(const Repository& repository, const std::vector<std::string>& arguments);

struct Ends {
  ObjectId base;
  ObjectId head;
};

// "A..B", "A...B" (from the merge base), "A^!" or "A^-", as `git diff` takes them. Nothing where
// the text is one revision.
std::optional<Ends> resolve_ends(const Repository& repository, const std::string& text);

// Throws where the histories are unrelated.
ObjectId merge_base(const Repository& repository, const ObjectId& a, const ObjectId& b);

struct Tag {
  std::string name;  // without refs/tags/
  ObjectId commit;
};
std::vector<Tag> tags(const Repository& repository);

// The refs at each commit, as `git log --decorate` names them.
std::unordered_map<ObjectId, std::vector<std::string>> decorations(const Repository& repository);

// The remote that the current branch tracks, else origin, else the only one.
std::optional<std::string> default_remote(const Repository& repository);

// A date as `git log --since` takes it, in seconds since 1970.
std::int64_t parse_date(const std::string& text);

}  // namespace gitapi::git
