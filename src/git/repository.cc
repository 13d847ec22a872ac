// Reading objects.
#include "gitapi/git/repository.h"

#include <fmt/format.h>

#include "git/commits/raw_commit.h"
#include "git/handles.h"
#include "gitapi/model/error.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::git {
namespace {

using Handles = Repository::Handles;

constexpr int kMaxReplaceDepth = 5;  // git's own

[[noreturn]] void fail_corrupt(const ObjectId& id, const std::string& why) {
  require_resources();
  throw Error(fmt::format("object {} is corrupt ({}); run 'git fsck', or clone again", id.hex(), why));
}

ObjectId replaced(const Handles& handles, const ObjectId& id) {
  if (handles.replacements.empty()) return id;
  const ObjectId* current = &id;
  for (int depth = 0; depth < kMaxReplaceDepth; ++depth) {
    const auto replacement = handles.replacements.find(*current);
    if (replacement == handles.replacements.end()) return *current;
    current = &replacement->second;
  }
  throw Error(fmt::format("too many replace refs lead on from {}; see 'git replace --list'", id.hex()));
}

const HeldObject* find_held(const Handles& handles, const ObjectId& id) {
  if (handles.held.empty()) return nullptr;
  const auto held = handles.held.find(id);
  return held == handles.held.end() ? nullptr : &held->second;
}

std::uint64_t state_of_packs(const Handles& handles) {
  std::uint64_t state = 0;
  std::error_code absent;
  for (const std::filesystem::path& folder : handles.pack_folders)
    state += static_cast<std::uint64_t>(last_write_time(folder, absent).time_since_epoch().count());
  return state;
}

// A `git gc` in the background moves objects into new packs. But a partial clone has many misses, so they
// rescan the packs only after a change.
bool is_stored(const Handles& handles, const ObjectId& id) {
  if (!handles.objects) return false;
  const git_oid oid = oid_of(replaced(handles, id));
  const std::uint64_t scanned = handles.scanned_packs;
  if (git_odb_exists_ext(handles.objects.get(), &oid, GIT_ODB_LOOKUP_NO_REFRESH) == 1) return true;
  if (const std::uint64_t state = state_of_packs(handles); state != scanned) {
    if (git_odb_exists(handles.objects.get(), &oid) == 1) return true;
    handles.scanned_packs = state;
  }
  // libgit2 takes a pack that it cannot open for one that lacks the object.
  if (!handles.packs->is_complete()) require_resources();
  return false;
}

std::optional<TypedObject> read_packed(const Handles& handles, const ObjectId& id) {
  return handles.packs ? handles.packs->read(replaced(handles, id)) : std::nullopt;
}

std::optional<TypedObject> read_any(const Handles& handles, const ObjectId& id) {
  if (!handles.objects) return std::nullopt;
  const git_oid oid = oid_of(replaced(handles, id));
  git_odb_object* object = nullptr;
  const int status = git_odb_read(&object, handles.objects.get(), &oid);
  if (status < 0 && status != GIT_ENOTFOUND) fail_corrupt(id, last_error());
  if (status < 0) {
    require_resources();
    return std::nullopt;
  }
  const std::string_view bytes(static_cast<const char*>(git_odb_object_data(object)),
                               git_odb_object_size(object));
  return TypedObject{{Owned<git_odb_object, git_odb_object_free>(object), bytes},
                     git_odb_object_type(object)};
}

// Nothing where the object is absent.
std::optional<TypedObject> read_object(const Handles& handles, const ObjectId& id) {
  std::optional<TypedObject> packed = read_packed(handles, id);
  return packed ? std::move(packed) : read_any(handles, id);
}

Object shared(const ObjectId& id, const HeldObject& held) {
  if (!held.bytes) throw Error(fmt::format("file {} is larger than {} MB", id.hex(), kMaxFileBytes >> 20));
  return {held.bytes, *held.bytes};
}

Object read_commit(const Repository& repository, const ObjectId& id) {
  std::optional<TypedObject> found = read_object(repository.handles(), id);
  if (!found) {
    if (repository.is_shallow()) fail_shallow("commit " + id.short_hex());
    throw Error(fmt::format("commit {} is missing or corrupt; fetch it, or run 'git fsck'", id.hex()));
  }
  if (found->type != GIT_OBJECT_COMMIT) fail_corrupt(id, "not a commit");
  return std::move(found->object);
}

void apply_graft(const Handles& handles, const ObjectId& id, std::vector<ObjectId>& parents) {
  if (handles.grafts.empty()) return;
  if (const auto graft = handles.grafts.find(id); graft != handles.grafts.end()) parents = graft->second;
}

}  // namespace

std::optional<Object> Repository::find(const ObjectId& id) const {
  if (const HeldObject* held = find_held(*handles_, id)) return shared(id, *held);
  std::optional<TypedObject> found = read_packed(*handles_, id);
  if (!found && is_stored(*handles_, id)) found = read_any(*handles_, id);
  return found ? std::optional(std::move(found->object)) : std::nullopt;
}

std::optional<SizedObject> Repository::find_within_limit(const ObjectId& id) const {
  if (std::optional<TypedObject> packed = read_packed(*handles_, id))
    return SizedObject{packed->object.bytes.size(), std::move(packed->object)};
  const std::optional<std::size_t> size = size_of(id);
  if (!size) return std::nullopt;
  return SizedObject{*size, *size > kMaxFileBytes ? std::nullopt : find(id)};
}

std::optional<std::size_t> Repository::size_of(const ObjectId& id) const {
  if (const HeldObject* held = find_held(*handles_, id)) return held->size;
  if (!is_stored(*handles_, id)) return std::nullopt;
  const git_oid oid = oid_of(replaced(*handles_, id));
  std::size_t size = 0;
  git_object_t type = GIT_OBJECT_ANY;
  if (git_odb_read_header(&size, &type, handles_->objects.get(), &oid) < 0) fail_corrupt(id, last_error());
  return size;
}

Object Repository::tree(const ObjectId& id) const {
  if (id.is_zero()) return {};
  if (const HeldObject* held = find_held(*handles_, id)) return shared(id, *held);
  std::optional<TypedObject> found = read_object(*handles_, id);
  if (!found) fail_missing_tree(*this, id);
  if (found->type != GIT_OBJECT_TREE) fail_corrupt(id, "not a tree");
  return std::move(found->object);
}

Commit Repository::commit(const ObjectId& id) const {
  std::optional<Commit> commit = parse_commit(read_commit(*this, id).bytes);
  if (!commit) fail_corrupt(id, "malformed commit");
  commit->id = id;
  apply_graft(*handles_, id, commit->parents);
  commit->cut_off = is_shallow() && !commit->parents.empty() && handles_->shallow.contains(id);
  return std::move(*commit);
}

CommitInfo Repository::describe(const ObjectId& id) const {
  std::optional<CommitInfo> info = parse_commit_info(read_commit(*this, id).bytes);
  if (!info) fail_corrupt(id, "malformed commit");
  info->id = id;
  apply_graft(*handles_, id, info->parents);
  return std::move(*info);
}

std::string Repository::top() const { return handles_->top; }

std::optional<std::string> Repository::file_at(const ObjectId& commit_id, const std::string& path) const {
  TreeEntry found{.id = commit(commit_id).tree, .type = TreeEntry::Type::kFolder};
  for (const std::string_view name : split(path, '/')) {
    if (found.type != TreeEntry::Type::kFolder) return std::nullopt;
    const Object folder = tree(found.id);
    TreeCursor cursor(folder.bytes);
    std::optional<TreeEntry> entry = cursor.next();
    while (entry && entry->name != name) entry = cursor.next();
    if (!entry) return std::nullopt;
    found = {.id = entry->id, .type = entry->type};
  }
  if (found.type == TreeEntry::Type::kSymlink) {
    throw Error(
        fmt::format("{} is a symbolic link in {}; commit the file itself", path, commit_id.short_hex()));
  }
  if (found.type != TreeEntry::Type::kFile) return std::nullopt;
  if (size_of(found.id) > kMaxFileBytes) {
    throw Error(fmt::format("{} is larger than the limit of {} MB", path, kMaxFileBytes >> 20));
  }
  const std::optional<Object> blob = find(found.id);
  if (!blob) fail_missing_file(*this, path, found.id);
  return std::string(blob->bytes);
}

std::optional<ObjectId> peel_to_commit(const Repository& repository, ObjectId id) {
  constexpr std::string_view kTarget = "object ";
  for (int depth = 0; depth < kMaxNesting; ++depth) {
    const std::optional<TypedObject> found = read_object(repository.handles(), id);
    if (!found) return std::nullopt;
    const int type = found->type;
    if (type == GIT_OBJECT_COMMIT) return id;
    const std::string_view bytes = found->object.bytes;
    if (type != GIT_OBJECT_TAG || !bytes.starts_with(kTarget)) return std::nullopt;
    id = ObjectId::from_hex(bytes.substr(kTarget.size(), 2 * ObjectId::kSize)).value_or(ObjectId{});
  }
  return std::nullopt;
}

}  // namespace gitapi::git
