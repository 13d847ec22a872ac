#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "gitapi/impact/impact.h"
#include "gitapi/model/error.h"
#include "gitapi/model/private_twin.h"
#include "gitapi/model/text.h"
#include "impact/fix/schedule.h"
#include "impact/judge/names.h"
#include "impact/judge/project.h"

namespace gitapi::impact {
namespace {

std::vector<std::string> names_of(const std::vector<const Changes*>& surfaces) {
  std::vector<std::string> names;
  names.reserve(surfaces.size());
  for (const Changes* one : surfaces) names.push_back(one->surface());
  return names;
}

std::vector<const Changes*> plain_surfaces(const std::deque<Changes>& changes, const std::string& chosen) {
  std::vector<const Changes*> all;
  all.reserve(changes.size());
  for (const Changes& one : changes) all.push_back(&one);
  std::vector<const Changes*> plain = all;
  std::erase_if(plain, [&](const Changes* one) { return !chosen.empty() && one->surface() != chosen; });
  if (plain.empty() && !chosen.empty()) {
    throw Error(fmt::format("the old side has no Python surface called '{}'; it has {}", chosen,
                            join(names_of(all), ", ")));
  }
  return plain;
}

void drop_unwanted(const Question& question, UseVerdict& verdict) {
  const auto is_unwanted = [&](const Hit& hit) {
    return question.is_wanted && !question.is_wanted(*hit.finding);
  };
  if (std::ranges::any_of(verdict.hits, is_unwanted)) verdict.give_up_fix();
  std::erase_if(verdict.hits, is_unwanted);
}

// A line is listed once, however many uses it holds. One line of a notebook may hold many of its code.
void add_line(std::vector<Use>& uses, Use use) {
  const auto known = std::ranges::find_if(uses, [&](const Use& other) {
    return std::tie(other.cell, other.source) == std::tie(use.cell, use.source);
  });
  if (known == uses.end()) return uses.push_back(std::move(use));
  known->fixed &= use.fixed;
  if (known->advice.find(use.advice) == std::string::npos) known->advice += "; " + use.advice;
}

// What the library's own people said to do comes before what the files suggest.
std::string advice_for(const Hit& hit) {
  const std::string told = hit.finding->accepted.value_or(hit.finding->deprecation);
  if (told.empty() || told == "deprecated") return hit.advice;
  if (hit.advice.starts_with(kNoReplacement)) return told + hit.advice.substr(kNoReplacement.size());
  return hit.advice.empty() ? told : told + "; " + hit.advice;
}

// Within each severity, in the review's order, and then those that the review lacks.
std::vector<Finding> findings_met(const Review& review, const std::vector<JudgedUse>& judged) {
  std::map<const Finding*, std::size_t> ranks;
  for (const Finding& finding : review.findings) ranks.emplace(&finding, ranks.size());
  std::map<std::tuple<int, std::size_t, const Finding*>,
           std::map<std::pair<const ProjectFile*, int>, std::vector<Use>>>
      met;
  for (const JudgedUse& one : judged) {
    for (const Hit& hit : one.verdict.hits) {
      Use use = one.shown(advice_for(hit));
      use.fixed = hit.is_stored;
      const std::size_t rank = ranks.emplace(hit.finding, ranks.size()).first->second;
      auto& line = met[{-static_cast<int>(hit.severity), rank, hit.finding}][{one.file, use.line}];
      add_line(line, std::move(use));
    }
  }
  std::vector<Finding> findings;
  for (auto& [key, lines] : met) {
    Finding& finding = findings.emplace_back(*std::get<2>(key));
    finding.severity = static_cast<Severity>(-std::get<0>(key));
    finding.part_of.clear();
    for (auto& line : lines) std::ranges::move(line.second, std::back_inserter(finding.uses));
  }
  return findings;
}

std::vector<Use> places_not_judged(const Project& project, const std::vector<JudgedUse>& judged) {
  std::map<std::pair<const ProjectFile*, int>, std::vector<Use>> lines;
  for (const ProjectFile& file : project.files()) {
    for (const auto& [place, reason] : file.unread)
      lines[{&file, place.line}].push_back({file.source.shown, place.line, place.cell, place.source, reason});
  }
  for (const JudgedUse& one : judged) {
    if (one.verdict.unjudged.empty()) continue;
    const Use use = one.shown(one.verdict.unjudged);
    add_line(lines[{one.file, use.line}], use);
  }
  std::vector<Use> places;
  for (auto& line : lines) std::ranges::move(line.second, std::back_inserter(places));
  return places;
}

std::size_t count_mendable(const std::vector<JudgedUse>& judged) {
  using Line = std::pair<const ProjectFile*, int>;
  std::set<Line> mended;
  std::set<Line> broken;
  for (const JudgedUse& one : judged) {
    for (const Hit& hit : one.verdict.hits) {
      if (hit.is_mended || hit.severity == Severity::kBreaking)
        (hit.is_mended ? mended : broken).emplace(one.file, one.line());
    }
  }
  for (const Line& line : broken) mended.erase(line);
  return mended.size();
}

}  // namespace

bool has_python(const Models& models) { return !Api(models, {}).surfaces().empty(); }

std::shared_ptr<Project> read_project(const Code& code) { return std::make_shared<Project>(code); }

std::vector<std::string> imported_modules(const Project& project) {
  std::vector<std::string> modules;
  for (const std::string& name : project.imported())
    modules.insert(modules.end(), {name, private_twin_of(name)});
  return modules;
}

Answer assess(const Question& question, Project& project) {
  const Api before(question.before, project.imported());
  const Api after(question.after, project.imported());
  const std::deque<Changes> changes = changes_by_surface(question.review.findings, before, after);
  const std::vector<const Changes*> plain = plain_surfaces(changes, question.surface);
  NameSet roots;
  NameSet changed;
  for (const auto& root : before.roots()) roots.insert(root.first);
  for (const Changes& one : changes) {
    for (const auto& member : one.changed_members()) changed.insert(member.first);
  }
  project.scan(std::move(roots), std::move(changed));

  Answer answer{.files = project.files().size()};
  auto [judged, surfaces_differed] = judge_project(project, before, changes, plain);
  for (JudgedUse& one : judged) drop_unwanted(question, one.verdict);
  for (const ProjectFile& file : project.files()) answer.is_all_read &= file.unread.empty();
  answer.unjudged = places_not_judged(project, judged);
  hold_back_moves(judged);
  if (question.store) answer.remarks = apply_fixes(project, judged, question.store);
  if (before.roots().empty() && !plain.empty())
    answer.remarks.push_back(fmt::format("the code imports nothing from {}", join(names_of(plain), " or ")));
  if (surfaces_differed) {
    answer.remarks.push_back(fmt::format("a plain import was read as each of {}; choose one with --surface",
                                         join(names_of(plain), " and ")));
  }
  answer.findings = findings_met(question.review, judged);
  answer.mendable = count_mendable(judged);
  return answer;
}

}  // namespace gitapi::impact
