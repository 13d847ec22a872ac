#include "cli/flags/code_flags.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "cli/io/messages.h"
#include "gitapi/formats/table.h"
#include "gitapi/git/ignore.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/model/error.h"

namespace gitapi::cli {

void CodeFlags::declare(Flags& flags, std::string help) {
  flags.add({.names = "--code",
             .value_name = "PATH",
             .help = std::move(help),
             .set = [this](const std::string& path) { paths.push_back(path); },
             .takes_many = true});
  flags.add({.names = "--python",
             .value_name = "PATH",
             .help = "Has no effect, since --code needs no Python",
             .set = [](const std::string&) {}});
}

impact::Code CodeFlags::code(const engine::Settings& settings, bool names_from_top) const {
  return {.paths = paths,
          .names_from_top = names_from_top,
          .jobs = engine::thread_count(settings),
          .ignore_test = git::ignore_test};
}

void CodeFlags::add_uses(engine::Engine& engine, Review& review) const {
  for (const std::string& path : paths) {
    if (access(path.c_str(), R_OK) != 0)
      throw Error(fmt::format("cannot read the code in '{}': {}", path, std::strerror(errno)));
  }
  const auto is_break = [](const Finding& finding) { return finding.severity == Severity::kBreaking; };
  if (paths.empty() || !review.base || std::ranges::none_of(review.findings, is_break)) return;
  git::Repository& repository = engine.repository();
  impact::Models before = models_of(engine.models(repository.commit(*review.base).tree));
  if (!impact::has_python(before)) return say("--code reads Python, and the base has no Python API");
  const ObjectId after = review.head ? repository.commit(*review.head).tree
                                     : git::snapshot_index(repository, formats::may_be_api_file);
  // The files are named as the API files are.
  const auto examples = impact::read_project(code(engine.settings(), /*names_from_top=*/true));
  impact::Answer answer =
      impact::assess({review, std::move(before), models_of(engine.models(after))}, *examples);
  for (Finding& met : answer.findings) {
    const auto finding = std::ranges::find(review.findings, met.fingerprint, &Finding::fingerprint);
    if (is_break(met) && finding != review.findings.end()) finding->uses = std::move(met.uses);
  }
  for (const Use& use : answer.unjudged)
    say(fmt::format("not judged: {}:{}: {}", use.file, use.line, use.advice));
}

impact::Models models_of(std::vector<engine::SurfaceModel> surfaces) {
  impact::Models models;
  for (engine::SurfaceModel& one : surfaces)
    models.emplace_back(std::move(one.surface), std::move(one.model));
  return models;
}

}  // namespace gitapi::cli
