// API files that arrive look like new API. They are that only if the code arrives with them.
#include "gitapi/releases/unrecorded.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "gitapi/engine/names.h"
#include "gitapi/formats/table.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/names.h"
#include "gitapi/model/presence.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/deprecations.h"

namespace gitapi::releases {
namespace {

// Every file and folder of a tree. No content is read.
class TreePaths {
 public:
  TreePaths(const git::Repository& repository, const ObjectId& tree) { add(repository, tree, "", 0); }

  const std::vector<std::string>& files() const { return files_; }

  // Whether some path ends in these names, with or without a file's ending.
  bool has(const std::string& tail) const {
    const std::string_view name = last_part(tail, '/');
    const auto [first, last] = by_name_.equal_range(std::string(name));
    return std::any_of(first, last, [&](const auto& entry) {
      return ('/' + entry.second + std::string(name)).ends_with('/' + tail);
    });
  }

 private:
  void add(const git::Repository& repository, const ObjectId& tree, const std::string& folder, int depth) {
    const git::Object object = repository.tree(tree);
    git::TreeCursor cursor(object.bytes);
    while (const auto entry = cursor.next()) {
      const std::string name(entry->name);
      by_name_.emplace(name, folder);
      if (entry->is_folder()) {
        if (depth < kMaxFolderDepth) add(repository, entry->id, folder + name + '/', depth + 1);
        continue;
      }
      files_.push_back(folder + name);
      if (const auto dot = name.find('.'); dot != std::string::npos)
        by_name_.emplace(name.substr(0, dot), folder);
    }
  }

  std::vector<std::string> files_;
  std::unordered_multimap<std::string, std::string> by_name_;  // to the folder that holds it
};

// The one that the surface is named after, wherever its API file is kept; else the one above that file's own.
std::string module_folder(const TreePaths& tree, const std::string& file, std::string_view surface) {
  const auto named_above = [&](std::string_view path) {
    path = parent_of(path, '/');
    while (!path.empty() && last_part(path, '/') != last_part(surface, '/')) path = parent_of(path, '/');
    return std::string(path);
  };
  std::string folder = named_above(file);
  for (auto other = tree.files().begin(); folder.empty() && other != tree.files().end(); ++other)
    folder = named_above(*other);
  return folder.empty() ? std::string(parent_of(parent_of(file, '/'), '/')) : folder;
}

// A format may make several surfaces of one module's files, and name each by its target too.
bool is_part_of(const std::string& surface, const std::string& module) {
  return is_within(surface, module, '/') || surface.ends_with('/' + module);
}

bool has_only_comments(const git::Repository& repository, const ObjectId& blob) {
  constexpr std::size_t kLongestHeader = 1024;
  const std::optional<git::Object> object =
      repository.size_of(blob).value_or(0) <= kLongestHeader ? repository.find(blob) : std::nullopt;
  return object && std::ranges::all_of(split(object->bytes, '\n'), [](std::string_view line) {
           const auto first = std::ranges::find_if(line, is_word_character);
           return first == line.end() ||
                  std::string_view(line.begin(), first).find_first_of("#/") != std::string_view::npos;
         });
}

// Answers for one comparison, and reads the trees only once it must.
class OldCode {
 public:
  OldCode(engine::Engine& engine, const ObjectId& before, const ObjectId& after, const Review& review)
      : engine_(engine),
        before_(before),
        after_(after),
        old_surfaces_(engine.surfaces(before)),
        new_surfaces_(engine.surfaces(after)) {
    for (const ChangedFile& file : review.files) {
      files_.emplace(file.path, &file);
      if (!file.from.empty()) moved_.insert(parent_of(file.path, '/'));
    }
  }

  // A format may take a module's first file as it is, and report none of the names that it brings.
  std::vector<Unrecorded> untold(const Review& review) {
    std::set<std::string_view> silent;
    for (const ChangedFile& file : review.files) {
      if (file.status == FileStatus::kAdded && file.cosmetic && file.from.empty() &&
          formats::filing_of(file.path) != nullptr && !has_only_comments(engine_.repository(), file.after)) {
        silent.insert(file.path);
      }
    }
    if (silent.empty()) return {};
    std::set<std::string_view> told;
    for (const Finding& finding : review.findings) {
      for (const Occurrence& place : finding.occurrences) told.insert(place.symbol);
    }
    const auto is_silent = [&](std::string_view /*owner*/, std::string_view file) {
      return silent.contains(file);
    };
    std::vector<ListedSymbol> brought = list_names(engine_, after_, is_silent).symbols;
    std::erase_if(brought, [&](const ListedSymbol& listed) {
      return !silent.contains(listed.file) || listed.unlisted || told.contains(listed.symbol) ||
             told.contains(parent_of(listed.symbol));
    });
    if (brought.empty()) return {};
    std::set<std::string, std::less<>> names;
    for (const ListedSymbol& listed : brought) names.insert(listed.symbol);
    const engine::Listing old = list_names(engine_, before_, engine::owners_of(std::move(names)));
    std::map<std::string, std::string> surfaces;
    for (const ListedSymbol& listed : brought) {
      if (listed_as(old, listed.symbol).empty()) surfaces.emplace(listed.surface, listed.file);
    }
    std::vector<Unrecorded> found;
    for (const auto& [surface, file] : surfaces) {
      if (had_module(surface, file)) found.push_back({surface, surface});
    }
    return found;
  }

  // The name of what the old side had unrecorded; empty where this is really new.
  std::string unrecorded(const Finding& finding, const Occurrence& place) {
    const bool is_module = finding.rule->subject == Subject::kModule;
    const auto file = files_.find(place.file);
    const bool is_new_file = file != files_.end() && file->second->status == FileStatus::kAdded;
    bool gains_format = false;
    std::string surface = place.surface;
    for (const SurfaceName& each : new_surfaces_) {
      if (!is_part_of(place.surface, each.name)) continue;
      surface = each.name;
      // With no API file of this sort anywhere, the project had not begun to record that.
      if (is_new_file && std::ranges::count(old_surfaces_, each.format, &SurfaceName::format) == 0)
        return is_module ? place.symbol : surface;
      gains_format |= std::ranges::none_of(old_surfaces_, [&](const SurfaceName& old) {
        return old.name == each.name && old.format == each.format;
      });
    }
    if (is_module) {
      // Where the file is the module's own source, no other file of that name is.
      const std::string path = replaced(place.symbol, ".", "/");
      const std::size_t at = path.find('/') == std::string::npos ? ('/' + place.file).rfind('/' + path + '/')
                                                                 : ('/' + place.file).rfind('/' + path);
      return old_paths().has(at == std::string::npos ? path : place.file.substr(at)) ? place.symbol : "";
    }
    if (moved_.contains(parent_of(place.file, '/'))) return "";
    const bool is_first_record = is_new_file ? gains_format : was_empty(surface, place.file);
    return is_first_record && had_module(surface, place.file) ? surface : "";
  }

 private:
  const TreePaths& old_paths() {
    return old_paths_ ? *old_paths_ : old_paths_.emplace(engine_.repository(), before_);
  }

  // It has some symbol of each surface.
  const engine::Listing& old_listing() {
    return old_listing_ ? *old_listing_
                        : old_listing_.emplace(list_names(engine_, before_, engine::owners_of({})));
  }

  // As when the files are committed before the tool that fills them is switched on.
  bool was_empty(const std::string& surface, const std::string& file) {
    const auto changed = files_.find(file);
    if (changed == files_.end() || !has_only_comments(engine_.repository(), changed->second->before))
      return false;
    return std::ranges::none_of(old_listing().symbols, [&](const ListedSymbol& listed) {
      return is_part_of(listed.surface, surface);
    });
  }

  bool had_module(const std::string& surface, const std::string& file) {
    const auto [known, is_new] = had_.try_emplace(surface);
    if (!new_paths_) new_paths_.emplace(engine_.repository(), after_);
    if (is_new) known->second = had_code_of(module_folder(*new_paths_, file, surface), *new_paths_);
    return known->second;
  }

  // The folder may have had another name, so a file counts too if no other folder has its name today.
  bool had_code_of(const std::string& folder, const TreePaths& now) {
    if (folder.empty()) return true;
    std::map<std::string_view, bool> is_its_own;
    for (const std::string& path : now.files())
      is_its_own.try_emplace(last_part(path, '/'), true).first->second &= is_within(path, folder, '/');
    const std::string name = '/' + std::string(last_part(folder, '/')) + '/';
    return std::ranges::any_of(old_paths().files(), [&](const std::string& path) {
      const auto own = is_its_own.find(last_part(path, '/'));
      const bool lay_there =
          is_within(path, folder, '/') || (('/' + path).find(name) != std::string::npos && !now.has(path));
      return !files_.contains(path) && (lay_there || (own != is_its_own.end() && own->second));
    });
  }

  engine::Engine& engine_;
  ObjectId before_;
  ObjectId after_;
  std::vector<SurfaceName> old_surfaces_;
  std::vector<SurfaceName> new_surfaces_;
  std::unordered_map<std::string_view, const ChangedFile*> files_;
  std::set<std::string_view> moved_;  // folders whose API files came from elsewhere
  std::optional<TreePaths> old_paths_;
  std::optional<TreePaths> new_paths_;
  std::optional<engine::Listing> old_listing_;
  std::map<std::string, bool> had_;  // by surface
};

}  // namespace

std::vector<Unrecorded> find_unrecorded(engine::Engine& engine, const ObjectId& before, const ObjectId& after,
                                        const Review& review) {
  std::set<std::pair<std::string_view, std::string_view>> added;
  for (const Finding& finding : review.findings) {
    if (!adds_symbol(*finding.rule)) continue;
    for (const Occurrence& place : finding.occurrences) added.emplace(place.surface, place.symbol);
  }
  if (added.empty() && std::ranges::count(review.files, FileStatus::kAdded, &ChangedFile::status) == 0)
    return {};
  OldCode old_code(engine, before, after, review);
  std::vector<Unrecorded> found = old_code.untold(review);
  for (const Finding& finding : review.findings) {
    if (!adds_symbol(*finding.rule)) continue;
    for (const Occurrence& place : finding.occurrences) {
      if (added.contains({place.surface, parent_of(place.symbol)})) continue;
      if (std::string module = old_code.unrecorded(finding, place); !module.empty())
        found.push_back({std::move(module), place.surface, place.symbol});
    }
  }
  return found;
}

std::vector<std::string> modules_of(const std::vector<Unrecorded>& unrecorded) {
  std::set<std::string> modules;
  for (const Unrecorded& each : unrecorded) modules.insert(each.module);
  return {modules.begin(), modules.end()};
}

}  // namespace gitapi::releases
