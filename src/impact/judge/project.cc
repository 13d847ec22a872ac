#include "impact/judge/project.h"

#include <algorithm>
#include <future>
#include <iterator>
#include <span>

#include "impact/judge/use.h"

namespace gitapi::impact {
namespace {

constexpr std::size_t kFewestUsesToSplit = 20'000;

// How many files the first of two judges takes. Where a cycle ends depends on what a judge resolved before,
// so the number of threads has no say. More parts gain little, since each resolves all the project's classes.
std::size_t first_part_of(std::span<const ProjectFile> files) {
  std::size_t all = 0;
  for (const ProjectFile& file : files) all += file.scan.uses.size();
  if (all < kFewestUsesToSplit) return files.size();
  std::size_t count = 0;
  for (std::size_t uses = 0; 2 * uses < all; ++count) uses += files[count].scan.uses.size();
  return count;
}

std::vector<JudgedUse> judge_files(UseJudge& judge, std::span<const ProjectFile> files) {
  std::vector<JudgedUse> judged;
  for (const ProjectFile& file : files) {
    judge.judge_file(file, [&](UsePart part, UseVerdict&& verdict) {
      judged.push_back({&file, part, std::move(verdict)});
    });
  }
  return judged;
}

}  // namespace

JudgedProject judge_project(const Project& project, const Api& before, const std::deque<Changes>& changes,
                            const std::vector<const Changes*>& plain) {
  const std::span files(project.files());
  const std::size_t split = first_part_of(files);
  UseJudge first(project, before, changes, plain);
  UseJudge second(project, before, changes, plain);
  std::future<std::vector<JudgedUse>> rest =
      std::async(project.jobs() > 1 && split < files.size() ? std::launch::async : std::launch::deferred,
                 [&] { return judge_files(second, files.subspan(split)); });
  JudgedProject judged{judge_files(first, files.first(split))};
  std::vector<JudgedUse> others = rest.get();
  std::ranges::move(others, std::back_inserter(judged.uses));
  for (JudgedUse& one : judged.uses) {
    first.settle(one.verdict);
    second.settle(one.verdict);
  }
  judged.surfaces_differed = first.surfaces_differed() || second.surfaces_differed();
  return judged;
}

}  // namespace gitapi::impact
