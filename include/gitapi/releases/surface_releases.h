#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/review.h"
#include "gitapi/releases/releases.h"

namespace gitapi::releases {

// Where a symbol is declared.
struct Whereabouts {
  std::string_view surface;
  std::string_view file;
  std::string_view symbol;
};

// The release tags of each part of a repository. A family of tags that is named after a module is that
// module's. The other families may release anything.
class SurfaceReleases {
 public:
  // The folders of `tree` tell which names are those of modules.
  SurfaceReleases(const git::Repository& repository, const ObjectId& tree,
                  const std::optional<std::string>& tag_prefix);

  bool empty() const { return families_.empty(); }
  std::vector<const Releases*> all() const;

  // The families that may release it. The first is the one that it goes by. Empty where there are none.
  std::vector<const Releases*> of(const Whereabouts& place) const;
  // Every family that something in this file may go by.
  std::vector<const Releases*> near(std::string_view file) const;
  // The tags that may release it, and that name no version which can be placed among the others.
  std::vector<const Release*> unplaced(const Whereabouts& place) const;
  // The family that is named after the module in this folder; null where there is none.
  const Releases* named_after(std::string_view folder) const;

 private:
  struct Family {
    Releases releases;
    std::string home;  // the folder that it is named after, as `name_key` gives it; empty where none is
  };
  const Family* named(std::string_view name) const;
  const Family* own_family(const Whereabouts& place) const;
  std::vector<const Releases*> with_successors(std::vector<const Releases*> families, bool of_any_home) const;

  std::map<std::string, Family> families_;
  std::optional<std::string> configured_;
  std::vector<std::pair<Release, std::string>> unplaced_;  // each with its home
};

// Drops what the review has of modules that go by other families of tags, and had a release of theirs by
// `head`.
void keep_family(const git::Repository& repository, const Releases& releases,
                 const std::optional<std::string>& tag_prefix, const ObjectId& head, Review& review);

// Whether a tag's words allow it to be a final release, even if it names no version that can be ordered.
bool may_be_release(std::string_view tag);

}  // namespace gitapi::releases
