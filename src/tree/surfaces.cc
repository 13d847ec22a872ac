#include "gitapi/tree/surfaces.h"

#include <algorithm>

namespace gitapi::tree {
namespace {

// One side of one changed file.
struct FileSide {
  Side side;
  SurfaceFiles* set;
  const std::optional<git::TreeEntry>& entry;
  const ApiFile* content = entry ? set->load(*entry) : nullptr;

  std::string path() const { return set->path_of(entry->name); }
  ObjectId id() const { return entry ? entry->id : ObjectId{}; }
  const FileType* type() const { return content != nullptr ? type_under(entry->name, *content) : nullptr; }
  bool is_absent() const { return entry && content == nullptr; }
  bool is_unseen() const { return entry && (content == nullptr || content->is_damaged()); }
};

class SurfaceReader {
 public:
  SurfaceReader(ApiTree& before, ApiTree& after, FileStore& store, Surfaces& result)
      : before_(before), after_(after), store_(store), result_(result) {}

  void read(const SurfacePair& pair) {
    surfaces_.clear();
    for (const git::TreeDifference& file : pair.files)
      read_file(pair, {Side::kBefore, pair.before, file.before}, {Side::kAfter, pair.after, file.after});
    // Where nothing else changed, a format may still need to know where a surface went.
    if (pair.is_relocated() && pair.after->type() != nullptr) surface_for(pair, *pair.after->type());
    for (auto& [format, surface] : surfaces_) result_.by_format[format].push_back(std::move(surface));
    if (pair.is_relocated()) list_moved_files(pair);
  }

 private:
  std::string surface_name(const SurfacePair& pair) {
    return pair.after->exists() ? after_.surface_name(pair.after->path())
                                : before_.surface_name(pair.before->path());
  }

  // In a partial clone, only a sibling or a test folder's name shows that an absent file is no API, and
  // neither does where the clone shows no API at all.
  bool may_hide_api(const SurfacePair& pair) {
    if (!store_.repository().is_partial()) return false;
    if (!after_.has_api() && !before_.has_api()) return true;
    const auto shows_a_file = [](SurfaceFiles& set) {
      return std::ranges::any_of(set.entries(),
                                 [&](const git::TreeEntry& entry) { return set.load(entry) != nullptr; });
    };
    const FolderFiling* filing = pair.after->filing().by_folder();
    return (filing == nullptr || !filing->named_like_test_data(pair.after->path())) &&
           !shows_a_file(*pair.after) && !shows_a_file(*pair.before);
  }

  // A file whose content tells nothing counts where it lies among API files.
  bool is_api(const SurfacePair& pair, const FileSide& before, const FileSide& after) {
    if (before.type() != nullptr || after.type() != nullptr) return true;
    if (!before.is_unseen() && !after.is_unseen()) return false;
    for (SurfaceFiles* set : {pair.after, pair.before}) {
      const FileType* type = set->type();
      const bool picks_names = type != nullptr && type->counts_under != nullptr;
      if (picks_names ? type->counts_under((after.entry ? after : before).entry->name) : set->exists())
        return true;
    }
    return (before.is_absent() || after.is_absent()) && may_hide_api(pair);
  }

  // A gap in a new folder can hide no break. Where no fetch could fill it, the rest is still worth having.
  void report_missing(const SurfacePair& pair, const FileSide& file) {
    const bool is_gap =
        pair.standing == Standing::kNew && file.side == Side::kAfter && pair.after->type() != nullptr;
    if (!is_gap || store_.repository().is_partial())
      git::fail_missing_file(store_.repository(), file.path(), file.entry->id);
    report_problems(file.path(), file.side,
                    Problem{1, "its blob is missing from the repository; run 'git fsck'"}, {},
                    result_.diagnostics);
  }

  // Returns whether the file can be judged.
  bool report(const SurfacePair& pair, const FileSide& file) {
    if (!file.entry) return true;
    if (file.is_absent()) {
      report_missing(pair, file);
      return false;
    }
    std::optional<Problem> error = file.content->error;
    if (!error && file.type() == nullptr) error = Problem{1, std::string(file.content->type->otherwise)};
    if (error || file.content->warning)
      report_problems(file.path(), file.side, error, file.content->warning, result_.diagnostics);
    for (const Problem& gap : file.content->gaps)
      report_problems(file.path(), file.side, gap, {}, result_.diagnostics);
    return !error;
  }

  void read_file(const SurfacePair& pair, const FileSide& before, const FileSide& after) {
    const FileSide& latest = after.entry ? after : before;
    if (!is_api(pair, before, after)) return;
    ChangedFile listed{.path = latest.path(), .before = before.id(), .after = after.id()};
    listed.status = !before.entry  ? FileStatus::kAdded
                    : !after.entry ? FileStatus::kRemoved
                                   : FileStatus::kModified;
    if (before.entry && before.path() != listed.path) {
      listed.from = before.path();
      listed.status = FileStatus::kRenamed;
    }
    const bool was_readable = report(pair, before);
    const bool readable = report(pair, after) && was_readable;
    listed.cosmetic = readable;
    result_.files.push_back(std::move(listed));

    std::vector<const ApiFile*> versions;
    for (const FileSide* file : {&before, &after}) {
      if (file->content != nullptr)
        readable ? add_to_surface(pair, *file) : versions.push_back(file->content);
    }
    if (readable) return;
    if (!before.entry && after.content != nullptr) after.set->note_unreadable_arrival(*after.content);
    for (const FileSide* file : {&before, &after})
      file->set->leave_out((file->entry ? *file : latest).entry->name, versions);
  }

  Surface& surface_for(const SurfacePair& pair, const FileType& type) {
    const auto format =
        std::ranges::find_if(store_.formats(), [&](const auto& each) { return each->reads(type); });
    const auto [surface, is_first] = surfaces_.try_emplace(format->get());
    if (is_first) surface->second = {surface_name(pair), {pair.before}, {pair.after}, pair.standing};
    return surface->second;
  }

  void add_to_surface(const SurfacePair& pair, const FileSide& file) {
    Surface& surface = surface_for(pair, *file.type());
    (file.side == Side::kAfter ? surface.after : surface.before)
        .changed.push_back({file.entry->name, file.content});
  }

  void list_moved_files(const SurfacePair& pair) {
    for (const git::TreeEntry& entry : pair.after->entries()) {
      const git::TreeEntry* old = pair.before->entry(entry.name);
      if (old == nullptr || old->id != entry.id ||
          pair.before->path_of(entry.name) == pair.after->path_of(entry.name))
        continue;
      result_.files.push_back({pair.after->path_of(entry.name), pair.before->path_of(entry.name),
                               FileStatus::kRenamed, true, entry.id, entry.id});
    }
  }

  ApiTree& before_;
  ApiTree& after_;
  FileStore& store_;
  Surfaces& result_;
  std::map<const ApiFormat*, Surface> surfaces_;  // of the pair being read
};

}  // namespace

void read_surfaces(const std::vector<SurfacePair>& pairs, ApiTree& before, ApiTree& after, FileStore& store,
                   Surfaces& surfaces) {
  SurfaceReader reader(before, after, store, surfaces);
  for (const SurfacePair& pair : pairs) reader.read(pair);
}

}  // namespace gitapi::tree
