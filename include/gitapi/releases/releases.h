#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "gitapi/git/repository.h"
#include "gitapi/releases/version.h"

namespace gitapi::releases {

struct Release {
  std::string tag;
  Version version;
  ObjectId commit;
  std::int64_t time = 0;  // the commit's
};

// The tags that name a version of one package. They may sit on release branches, off the main line.
class Releases {
 public:
  // `tag_prefix` picks the package in a monorepo. Without it, plain tags such as v1.2.0 are taken if
  // they have a final release and no other family has taken over, and otherwise the family that has the most.
  explicit Releases(const git::Repository& repository,
                    const std::optional<std::string>& tag_prefix = std::nullopt);
  // `tags` are all of that family, lowest version first.
  Releases(const git::Repository& repository, std::string family, const std::vector<Release>& tags);

  const std::vector<Release>& all() const { return releases_; }  // lowest version first
  const std::string& family() const { return family_; }          // as family_of gives it
  // The highest tag of each other family.
  const std::vector<std::string>& other_families() const { return others_; }
  // The same, but only where the family is a guess.
  std::vector<std::string> passed_over() const { return is_chosen_ ? std::vector<std::string>() : others_; }

  // These three give null where there is none.
  const Release* at(const ObjectId& commit) const;
  // The final release that came before this one; a pre-release only where there is no other.
  const Release* before(const Release& release) const;
  // The same for work on top of `commit`: the release that branched from its line last, or the one that
  // its line maintains. Releases count up to the time `as_of`, which by default is the commit's.
  const Release* last_before(const ObjectId& commit, std::optional<std::int64_t> as_of = std::nullopt) const;

  // The tag of the earliest release that has each commit as an ancestor, a final one if any has.
  std::unordered_map<ObjectId, std::string> first_with(const std::vector<ObjectId>& commits) const;

 private:
  const git::Repository& repository_;
  std::string family_;
  std::vector<Release> releases_;
  std::vector<std::string> others_;
  bool is_chosen_ = false;
};

// Those of `tags` that do not have `commit`. One walk answers for all; a wrong clock can only keep a tag
// more.
std::vector<const Release*> without(const git::Repository& repository, const ObjectId& commit,
                                    std::vector<const Release*> tags);

// Whether the tag came after `release`, on any line.
bool is_later(const git::Repository& repository, const Release& tag, const Release& release);

}  // namespace gitapi::releases
