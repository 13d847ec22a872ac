#include "git/revisions/refs.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "git/git_program.h"
#include "git/handles.h"
#include "gitapi/git/revisions.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::git {
namespace {

using Reference = Owned<git_reference, git_reference_free>;
constexpr std::size_t kHexSize = 2 * ObjectId::kSize;

std::vector<Ref> list_through_git(const Repository& repository, const std::string& folder) {
  const GitResult result = run_git(repository, {"for-each-ref", "--format=%(objectname)%(refname)", folder});
  if (!result.ok) {
    throw Error(fmt::format("this repository keeps its refs in reftable, which needs git 2.45 or later: {}",
                            result.complaint));
  }
  std::vector<Ref> refs;
  for (const std::string_view line : split(result.out, '\n')) {
    if (const auto id = ObjectId::from_hex(line.substr(0, kHexSize))) {
      refs.push_back({std::string(line.substr(kHexSize + folder.size())), *id});
    }
  }
  return refs;
}

std::optional<ObjectId> look_up_through_git(const Repository& repository, const std::string& name) {
  const std::string wanted = name.starts_with(':') ? name : name + "^{commit}";
  const GitResult result =
      run_git(repository, {"rev-parse", "--quiet", "--verify", "--end-of-options", wanted});
  if (!result.started) throw Error(fmt::format("cannot look up '{}': {}", name, result.complaint));
  return ObjectId::from_hex(result.out.substr(0, kHexSize));
}

std::optional<ObjectId> look_up_ref(git_repository* handle, const std::string& name) {
  git_reference* ref = nullptr;
  const int status = git_reference_dwim(&ref, handle, name.c_str());
  const Reference owner(ref);
  if (status == 0) return id_of(*git_reference_target(ref));
  const git_error* error = git_error_last();
  if (status != GIT_ERROR || error == nullptr || error->klass != GIT_ERROR_REFERENCE) return std::nullopt;
  throw Error(fmt::format("cannot read '{}' ({}); run 'git fsck'", name, last_error()));
}

std::optional<ObjectId> look_up_short_id(const Repository& repository, const std::string& hex) {
  git_oid start{};
  if (hex.size() < GIT_OID_MINPREFIXLEN || git_oid_fromstrn(&start, hex.data(), hex.size()) < 0) {
    return std::nullopt;
  }
  git_oid whole{};
  const int status = git_odb_exists_prefix(&whole, repository.handles().objects.get(), &start, hex.size());
  if (status == 0) return id_of(whole);
  if (status != GIT_EAMBIGUOUS) return std::nullopt;
  // git takes a short id that only one commit has, whatever trees and files share it.
  if (const auto id = look_up_through_git(repository, hex)) return id;
  throw Error(fmt::format("the short id '{}' is ambiguous; give more of it", hex));
}

}  // namespace

std::vector<Ref> list_refs(const Repository& repository, const std::string& folder) {
  if (repository.handles().reftable) return list_through_git(repository, folder);
  git_repository* handle = repository.handles().repository.get();
  if (handle == nullptr) return {};
  git_reference_iterator* iterator = nullptr;
  check(git_reference_iterator_glob_new(&iterator, handle, (folder + "*").c_str()), "list the refs");
  const Owned<git_reference_iterator, git_reference_iterator_free> owner(iterator);
  std::vector<Ref> refs;
  git_reference* next = nullptr;
  for (int status = 0; (status = git_reference_next(&next, iterator)) != GIT_ITEROVER;) {
    check(status, "list the refs");
    const Reference ref(next);
    // A symbolic ref, such as origin/HEAD, only repeats another.
    if (const git_oid* target = git_reference_target(next)) {
      refs.push_back({git_reference_name(next) + folder.size(), id_of(*target)});
    }
  }
  std::sort(refs.begin(), refs.end(), [](const Ref& a, const Ref& b) { return a.name < b.name; });
  return refs;
}

// git_remote_list leaks 20 kB for each setting that is not a remote's.
std::vector<std::string> list_remotes(const Repository& repository) {
  constexpr std::string_view kSection = "remote.";
  if (!repository.handles().config) return {};
  git_config_iterator* iterator = nullptr;
  check(git_config_iterator_new(&iterator, repository.handles().config.get()), "list the remotes");
  const Owned<git_config_iterator, git_config_iterator_free> owner(iterator);
  std::set<std::string> remotes;
  for (git_config_entry* entry = nullptr; git_config_next(&entry, iterator) == 0;) {
    const std::string_view remote = parent_of(entry->name);
    if (remote.starts_with(kSection) && last_part(entry->name) == "url") {
      remotes.emplace(remote.substr(kSection.size()));
    }
  }
  return {remotes.begin(), remotes.end()};
}

std::optional<std::string> current_branch(const Repository& repository) {
  constexpr std::string_view kBranches = "refs/heads/";
  git_repository* handle = repository.handles().repository.get();
  std::string target;
  if (repository.handles().reftable) {
    target = run_git(repository, {"symbolic-ref", "--quiet", "HEAD"}).out;
  } else if (git_reference* head = nullptr; handle && git_reference_lookup(&head, handle, "HEAD") == 0) {
    const Reference owner(head);
    if (const char* name = git_reference_symbolic_target(head)) target = name;
  }
  if (!target.starts_with(kBranches)) return std::nullopt;
  return target.substr(kBranches.size(), target.find('\n') - kBranches.size());
}

std::optional<ObjectId> look_up(const Repository& repository, const std::string& name) {
  if (const auto id = ObjectId::from_hex(name)) return id;
  git_repository* handle = repository.handles().repository.get();
  if (handle == nullptr) return std::nullopt;
  // For the reflog, upstreams and searches, libgit2's parser is incomplete, leaks and fails when shallow.
  if (repository.handles().reftable || name.starts_with(":/") || name.find("@{") != std::string::npos ||
      name.find("^{/") != std::string::npos) {
    return look_up_through_git(repository, name);
  }
  if (const auto id = look_up_ref(handle, name)) return id;
  const std::size_t described = name.rfind("-g");  // as `git describe` prints
  return look_up_short_id(repository, described == std::string::npos ? name : name.substr(described + 2));
}

std::vector<Tag> tags(const Repository& repository) {
  // The notes of several releases ask at once, and libgit2 does not promise that refs can be shared.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::vector<Tag> found;
  for (Ref& ref : list_refs(repository, "refs/tags/")) {
    if (const auto commit = peel_to_commit(repository, ref.target))
      found.push_back({std::move(ref.name), *commit});
  }
  return found;
}

std::unordered_map<ObjectId, std::vector<std::string>> decorations(const Repository& repository) {
  std::unordered_map<ObjectId, std::vector<std::string>> names;
  const std::optional<std::string> branch = current_branch(repository);
  if (const std::optional<ObjectId> head = try_resolve(repository, "HEAD"))
    names[*head].push_back(branch ? "HEAD -> " + *branch : "HEAD");
  for (const Tag& tag : tags(repository)) names[tag.commit].push_back("tag: " + tag.name);
  for (const Ref& ref : list_refs(repository, "refs/remotes/")) names[ref.target].push_back(ref.name);
  for (const Ref& ref : list_refs(repository, "refs/heads/")) {
    if (ref.name != branch) names[ref.target].push_back(ref.name);
  }
  return names;
}

std::optional<std::string> default_remote(const Repository& repository) {
  const std::vector<std::string> remotes = list_remotes(repository);
  const std::optional<std::string> branch = current_branch(repository);
  const std::string tracked = branch ? repository.config("branch." + *branch + ".remote").value_or("") : "";
  for (const std::string& name : {tracked, std::string("origin")}) {
    if (std::find(remotes.begin(), remotes.end(), name) != remotes.end()) return name;
  }
  if (remotes.size() == 1) return remotes[0];
  return std::nullopt;
}

}  // namespace gitapi::git
