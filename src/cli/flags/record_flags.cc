#include "cli/flags/record_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/io/messages.h"
#include "gitapi/git/ignore.h"
#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/error.h"

namespace gitapi::cli {
namespace {

constexpr std::size_t kLongestTimeout = 86'400;

std::vector<std::string> both_lists(std::vector<std::string> first, const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string misbehaviour_text(const record::Misbehaviour& problem, const record::Request& request) {
  using enum record::Misbehaviour::Kind;
  switch (problem.kind) {
    case kMissing:
      return fmt::format("'{}' finds no package {}; install it, or name another interpreter with --python",
                         request.python, problem.module);
    case kPrinted:
      return fmt::format("{} prints when it is imported (\"{}\"); if it is meant to, give --may-print {}",
                         problem.module, problem.detail, problem.module);
    case kHung:
      return fmt::format("{} hangs: it made no progress for {} s; if it is only slow, raise --timeout",
                         problem.module, request.patience.count());
    case kSetup:
      return "the setup code failed: " + problem.detail;
    case kFailed:
      break;
  }
  return fmt::format("cannot import {}: {}", problem.module, problem.detail);
}

}  // namespace

void RecordFlags::declare(Flags& flags) {
  flags.text("-o,--output", "DIR", output,
             fmt::format("The folder of goldens (default {})", policy::kUsualOutput));
  flags.text("--python", "PATH", python,
             "The interpreter (default: the active environment's, or that of .venv)");
  flags.list("--include", "GLOB", include, "Count these modules as API, though they look private");
  flags.list("--exclude", "GLOB", exclude, "Leave these modules out, and do not import them");
  flags.list("--may-print", "GLOB", may_print, "Let these modules print when they are imported");
  flags.text("--setup", "CODE", setup, "Run this Python code before the first import");
  flags.number("--timeout", timeout,
               fmt::format("Seconds to wait for one module (default {})", record::kUsualPatience.count()));
}

record::Request RecordFlags::request(std::vector<std::string> packages, const policy::Recording& policy,
                                     const std::string& top) const {
  if (timeout == 0U) throw Error("--timeout must be at least 1 second");
  record::Request request{.python = interpreter::find(python, top),
                          .packages = std::move(packages),
                          .include = both_lists(policy.include, include),
                          .exclude = both_lists(policy.exclude, exclude),
                          .may_print = modules_that_print(policy),
                          .setup = setup.empty() ? policy.setup : setup};
  if (timeout) request.patience = std::chrono::seconds(std::min(*timeout, kLongestTimeout));
  for (const std::string& path : policy.paths.value_or(record::usual_paths()))
    request.paths.push_back(std::filesystem::absolute(std::filesystem::path(top) / path).lexically_normal());
  if (!policy.paths) request.paths.push_back(std::filesystem::current_path());
  return request;
}

PythonScope RecordFlags::scope(const policy::Recording& policy) const {
  return {.packages = policy.packages.empty() ? std::nullopt : std::optional(policy.packages),
          .paths = policy.paths,
          .include = both_lists(policy.include, include),
          .exclude = both_lists(policy.exclude, exclude)};
}

std::vector<std::string> RecordFlags::modules_that_print(const policy::Recording& policy) const {
  return both_lists(policy.may_print, may_print);
}

std::string RecordFlags::folder(const policy::Recording& policy, const std::string& top) const {
  if (!output.empty()) return output;
  const std::string from_top = policy.output.empty() ? std::string(policy::kUsualOutput) : policy.output;
  return std::filesystem::proximate(std::filesystem::path(top) / from_top);
}

record::Checkout checkout_at(const std::string& top) { return {top, git::ignore_test(top)}; }

record::Files recorded_goldens(const record::Request& request) {
  record::Recording recording = record::record(request);
  if (recording.problems.empty()) return std::move(recording.goldens);
  bool inside_package = false;
  for (const record::Misbehaviour& problem : recording.problems) {
    say(misbehaviour_text(problem, request));
    inside_package = inside_package ||
                     (!problem.module.empty() && std::ranges::count(request.packages, problem.module) == 0);
  }
  throw Error(inside_package
                  ? "nothing was written; mend these modules, install what they need, or leave them out "
                    "with --exclude or with `exclude` under [record] in the policy"
                  : fmt::format("nothing was written; the interpreter was '{}'", request.python));
}

}  // namespace gitapi::cli
