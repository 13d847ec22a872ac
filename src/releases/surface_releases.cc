#include "gitapi/releases/surface_releases.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "gitapi/git/revisions.h"
#include "gitapi/model/filter.h"
#include "gitapi/model/text.h"
#include "releases/tags.h"

namespace gitapi::releases {
namespace {

constexpr int kDeepestModule = 4;

// Packages are spelt with dots, dashes or underscores, and in any case: "My_Lib" gives "my-lib".
std::string name_key(std::string_view name) {
  std::string key = lower_case(name);
  std::ranges::replace_if(
      key, [](char c) { return c == '.' || c == '_' || c == ' '; }, '-');
  return key;
}

// "packages/core" and "@acme/core" are both named after core.
std::string family_key(std::string_view family) { return name_key(last_part(family, '/')); }

void add_folder_keys(const git::Repository& repository, const ObjectId& tree, int depth,
                     std::set<std::string>& keys) {
  const git::Object folder = repository.tree(tree);
  git::TreeCursor cursor(folder.bytes);
  while (const auto entry = cursor.next()) {
    if (!entry->is_folder() || entry->name.starts_with('.')) continue;
    keys.insert(name_key(entry->name));
    if (depth > 1) add_folder_keys(repository, entry->id, depth - 1, keys);
  }
}

// Tags often leave out what all the modules' names start with, as Http-1.0 does for Acme.Http.
std::string home_of(const std::string& key, const std::set<std::string>& folders) {
  std::string home;
  for (const std::string& folder : folders) {
    const bool fits = !key.empty() && (folder == key || folder.ends_with('-' + key));
    if (fits && (home.empty() || folder.size() < home.size())) home = folder;
  }
  return home;
}

// What its module may be called, the most telling name first.
std::vector<std::string_view> module_names(const Whereabouts& place) {
  std::vector<std::string_view> names = split(place.surface, '/');
  // One folder of API files may hold several packages, each in files named after it.
  const std::string_view file_name = last_part(place.file, '/');
  const std::string_view stem = file_name.substr(0, file_name.find('.'));
  if (is_within(place.symbol, stem)) names.push_back(stem);
  std::vector<std::string_view> folders = split(parent_of(place.file, '/'), '/');
  // What lies inside the surface is a part of it, and no module.
  folders.erase(std::ranges::find(folders, last_part(place.surface, '/')), folders.end());
  std::erase(folders, "api");
  names.insert(names.end(), folders.rbegin(), folders.rend());
  return names;
}

std::string_view before_version(std::string_view tag) {
  return tag.substr(0, tag.find_first_of("0123456789"));
}

}  // namespace

SurfaceReleases::SurfaceReleases(const git::Repository& repository, const ObjectId& tree,
                                 const std::optional<std::string>& tag_prefix) {
  if (tag_prefix) configured_ = family_of(*tag_prefix);
  std::set<std::string> placed;
  for (const auto& [name, tags] : release_families(repository)) {
    Releases releases(repository, name, tags);
    for (const Release& release : releases.all()) placed.insert(release.tag);
    families_.emplace(name, Family{std::move(releases)});
  }
  std::vector<Release> others;
  for (git::Tag& tag : git::tags(repository)) {
    if (placed.contains(tag.name) || !may_be_release(tag.name)) continue;
    others.push_back(
        {.tag = std::move(tag.name), .commit = tag.commit, .time = repository.commit(tag.commit).time});
  }
  std::set<std::string> folders;
  if (families_.size() > 1 || !others.empty()) add_folder_keys(repository, tree, kDeepestModule, folders);
  for (auto& [name, family] : families_) family.home = home_of(family_key(name), folders);
  for (Release& release : others) {
    std::string home = home_of(family_key(family_of(before_version(release.tag))), folders);
    unplaced_.emplace_back(std::move(release), std::move(home));
  }
}

std::vector<const Releases*> SurfaceReleases::all() const {
  std::vector<const Releases*> found;
  found.reserve(families_.size());
  for (const auto& [name, family] : families_) found.push_back(&family.releases);
  return found;
}

// Tags that change their spelling, as from my_lib-1.0 to my-lib-1.1, leave two families with one name.
const SurfaceReleases::Family* SurfaceReleases::named(std::string_view name) const {
  const std::string key = name_key(name);
  const Family* found = nullptr;
  for (const auto& [family_name, family] : families_) {
    if (key.empty() || (key != family_key(family_name) && key != family.home)) continue;
    if (found == nullptr || last_time(family.releases.all()) > last_time(found->releases.all()))
      found = &family;
  }
  return found;
}

const SurfaceReleases::Family* SurfaceReleases::own_family(const Whereabouts& place) const {
  for (const std::string_view name : module_names(place)) {
    if (const Family* family = named(name)) return family;
  }
  return nullptr;
}

// A family that began only once these had ended may have taken over from them.
std::vector<const Releases*> SurfaceReleases::with_successors(std::vector<const Releases*> families,
                                                              bool of_any_home) const {
  std::int64_t end = 0;
  for (const Releases* each : families) end = std::max(end, last_time(each->all()));
  for (const auto& [name, family] : families_) {
    const std::vector<Release>& tags = family.releases.all();
    const bool is_later = std::ranges::all_of(tags, [&](const Release& tag) { return tag.time >= end; });
    if (is_later && (of_any_home || family.home.empty()) &&
        std::ranges::count(families, &family.releases) == 0)
      families.push_back(&family.releases);
  }
  return families;
}

std::vector<const Releases*> SurfaceReleases::of(const Whereabouts& place) const {
  std::vector<const Releases*> found;
  if (const Family* own = own_family(place)) {
    found = with_successors({&own->releases}, false);
    if (std::ranges::none_of(found.begin() + 1, found.end(), [&](const Releases* other) {
          return has_taken_over(other->all(), own->releases.all());
        })) {
      return found;
    }
  } else if (configured_) {
    const auto chosen = families_.find(*configured_);
    if (chosen != families_.end()) found.push_back(&chosen->second.releases);
    return found;
  } else {
    for (const auto& [name, family] : families_) {
      if (family.home.empty()) found.push_back(&family.releases);
    }
    // Tags such as core-1.0 may release more than the module core.
    const bool has_final = std::ranges::any_of(found, [](const Releases* each) {
      return std::ranges::any_of(each->all(),
                                 [](const Release& release) { return release.version.is_final(); });
    });
    if (!has_final) found.clear();
    found = with_successors(std::move(found), true);
  }
  Families among;
  for (const Releases* each : found) among.emplace(each->family(), each->all());
  const auto first = std::ranges::find(found, likeliest_family(among), &Releases::family);
  if (first != found.end()) std::iter_swap(found.begin(), first);
  return found;
}

std::vector<const Releases*> SurfaceReleases::near(std::string_view file) const {
  std::vector<const Releases*> found = of({});
  for (const std::string_view part : split(file, '/')) {
    for (const std::string_view name : {part, part.substr(0, part.find('.'))}) {
      if (named(name) != nullptr) found.push_back(of({.surface = name}).front());
    }
  }
  return found;
}

std::vector<const Release*> SurfaceReleases::unplaced(const Whereabouts& place) const {
  std::set<std::string> homes = {""};
  for (const std::string_view name : module_names(place)) homes.insert(name_key(name));
  for (const Releases* releases : of(place)) homes.insert(families_.at(releases->family()).home);
  std::vector<const Release*> found;
  for (const auto& [release, home] : unplaced_) {
    if (homes.contains(home)) found.push_back(&release);
  }
  return found;
}

const Releases* SurfaceReleases::named_after(std::string_view folder) const {
  for (const std::string_view name : split(folder, '/')) {
    if (named(name) != nullptr) return of({.surface = name}).front();
  }
  return nullptr;
}

void keep_family(const git::Repository& repository, const Releases& releases,
                 const std::optional<std::string>& tag_prefix, const ObjectId& head, Review& review) {
  if (releases.other_families().empty() || review.findings.empty()) return;
  const git::Commit commit = repository.commit(head);
  // The policy's choice of another family does not say which modules this one releases.
  const bool is_configured = tag_prefix && family_of(*tag_prefix) == releases.family();
  const SurfaceReleases tags(repository, commit.tree, is_configured ? tag_prefix : std::nullopt);
  const auto is_out = [&](const Release& release) { return release.time <= commit.time; };
  keep_occurrences(review, [&](const Finding&, const Occurrence& place) {
    const std::vector<const Releases*> families = tags.of({place.surface, place.file, place.symbol});
    // A family without a tag yet is one whose first release is being made.
    return releases.all().empty() || std::ranges::count(families, releases.family(), &Releases::family) > 0 ||
           std::ranges::none_of(
               families, [&](const Releases* other) { return std::ranges::any_of(other->all(), is_out); });
  });
}

bool may_be_release(std::string_view tag) {
  if (const std::optional<Version> version = parse_version(tag); version && !version->is_final())
    return false;
  std::size_t numbers = 0;
  bool says_release = false;
  for (const std::string& word : words_of_tag(tag)) {
    if (is_early_word(word)) return false;
    numbers += std::isdigit(static_cast<unsigned char>(word.front())) != 0 ? 1 : 0;
    says_release |= word == "release" || word == "stable";
  }
  // One number after another word, as in "build-7" or "issue12", counts something else.
  return says_release || numbers > 1 || (numbers == 1 && family_of(before_version(tag)).empty());
}

}  // namespace gitapi::releases
