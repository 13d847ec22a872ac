#include "releases/line.h"

#include <algorithm>
#include <map>

#include "gitapi/walk/walk.h"

namespace gitapi::releases {
namespace {

// Findings to credit, and the commits that may have brought them.
struct Search {
  git::Range range;
  std::vector<const Finding*> findings;
};

// Credits what the line did. A merge that is no pull request, as when someone pulled the main line
// into a branch, gives a further search: among the commits it merged.
std::vector<Search> credit_line(const Line& line, const std::vector<const Finding*>& findings,
                                Background& background) {
  std::map<ObjectId, Search> by_merge;
  for (const Finding* finding : findings) {
    const std::shared_ptr<const CommitInfo> commit = line.credits.credit_for(*finding);
    if (!commit) continue;
    background.credits.insert_or_assign(finding->fingerprint, commit);
    if (commit->parents.size() < 2 || commit->pull_request) continue;
    Search& inside = by_merge[commit->id];
    inside.range = {.include = {commit->parents.begin() + 1, commit->parents.end()},
                    .exclude = {commit->parents.front()}};
    inside.findings.push_back(finding);
  }
  std::vector<Search> further;
  further.reserve(by_merge.size());
  for (auto& [merge, inside] : by_merge) further.push_back(std::move(inside));
  return further;
}

}  // namespace

Line read_line(engine::Engine& engine, const git::Range& range, const Progress& progress) {
  Line line;
  const auto emit = [&](walk::Entry&& entry) {
    line.credits.offer(entry.review);
    line.renames.add(entry.review);
    return true;
  };
  const walk::WalkEnd end =
      walk::run(engine, {.commits = {.range = range}, .emit = emit, .progress = progress});
  if (!end.cut_off.empty()) git::fail_shallow("the commits of this release");
  return line;
}

void add_credits(engine::Engine& engine, const Line& line, const Review& net, const Progress& progress,
                 Background& background) {
  std::vector<const Finding*> findings;
  findings.reserve(net.findings.size());
  for (const Finding& finding : net.findings) findings.push_back(&finding);
  std::vector<Search> searches = credit_line(line, findings, background);
  while (!searches.empty()) {
    const Search search = std::move(searches.back());
    searches.pop_back();
    std::ranges::move(credit_line(read_line(engine, search.range, progress), search.findings, background),
                      std::back_inserter(searches));
  }
}

}  // namespace gitapi::releases
