#include "gitapi/engine/policy_file.h"

#include <fmt/format.h>

#include "gitapi/formats/table.h"

namespace gitapi::engine {

policy::Policy parse_policy(std::string_view bytes, const std::string& name) {
  std::vector<std::string> kinds;
  for (const RuleInfo* rule : formats::catalogue()) kinds.emplace_back(rule->kind);
  return policy::parse(bytes, name, kinds);
}

ObjectId policy_blob(const git::Repository& repository, const ObjectId& tree) {
  const git::Object top = repository.tree(tree);
  git::TreeCursor cursor(top.bytes);
  while (const auto entry = cursor.next()) {
    if (entry->name == policy::kFileName) return entry->id;
  }
  return {};
}

policy::Policy committed_policy(const git::Repository& repository, const ObjectId& commit, bool fetch) {
  const ObjectId blob = policy_blob(repository, repository.commit(commit).tree);
  if (fetch && blob != ObjectId{} && !repository.size_of(blob)) git::fetch_objects(repository, {blob});
  const std::optional<std::string> bytes = repository.file_at(commit, policy::kFileName);
  // As `git show` takes it, since the file in the working tree may be another.
  return bytes ? parse_policy(*bytes, fmt::format("{}:{}", commit.short_hex(), policy::kFileName))
               : policy::Policy{};
}

}  // namespace gitapi::engine
