#include "gitapi/record/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gitapi/formats/golden/file_name.h"
#include "gitapi/formats/source/packages.h"
#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "recorder_source.h"

namespace gitapi::record {
namespace {

std::vector<interpreter::Module> recorder_modules() {
  using namespace embedded;
  return {{"bytecode", kBytecode}, {"channel", kChannel},       {"classes", kClasses},
          {"defaults", kDefaults}, {"exports", kExports},       {"golden", kGolden},
          {"importer", kImporter}, {"objects", kObjects},       {"recorder", kRecorder},
          {"shims", kShims},       {"signatures", kSignatures}, {"values", kValues},
          {"main", kMain}};
}

std::string request_fields(const Request& request) {
  std::string fields;
  const auto add = [&](std::string_view key, const std::vector<std::string>& values) {
    for (const std::string& value : values) fields += fmt::format("{}{}{}{}", key, '\0', value, '\0');
  };
  add("packages", request.packages);
  add("paths", request.paths);
  add("include", request.include);
  add("exclude", request.exclude);
  add("may_print", request.may_print);
  return fields;
}

}  // namespace

void check_package_name(const std::string& package) {
  const std::vector<std::string_view> parts = split(package, '.');
  if (!parts.empty() && std::ranges::all_of(parts, formats::source::is_identifier)) return;
  throw Error(
      fmt::format("'{}' is not a package's name; give it as `import` would, such as my_package", package));
}

Recording record(const Request& request) {
  using enum Misbehaviour::Kind;
  std::ranges::for_each(request.packages, check_package_name);
  const interpreter::Outcome outcome = interpreter::attempt(
      request.python,
      {.modules = recorder_modules(), .input = request_fields(request), .patience = request.patience});

  Recording recording;
  std::string working_on;
  bool done = false;
  // Each message is three fields. A crash may have cut the last one short.
  const std::vector<std::string_view> fields = split(outcome.answer, '\0');
  for (std::size_t at = 0; at + 3 < fields.size(); at += 3) {
    const std::string_view tag = fields[at];
    const std::string name(fields[at + 1]);
    const std::string text(fields[at + 2]);
    if (tag == "golden") recording.goldens[formats::golden::golden_file_name(name)] = text;
    if (tag == "working" && !name.empty()) working_on = name;
    if (tag == "missing") recording.problems.push_back({kMissing, name});
    if (tag == "failed") recording.problems.push_back({kFailed, name, text});
    if (tag == "printed") recording.problems.push_back({kPrinted, name, text});
    done = done || tag == "done";
  }
  if (!done && working_on.empty()) {
    throw Error(fmt::format("'{}' did not run the recorder: it {}", request.python, outcome.describe()));
  }
  if (!done) {
    const bool hung = outcome.end == interpreter::Outcome::End::kOutOfPatience;
    recording.problems.push_back({hung ? kHung : kFailed, working_on, "Python " + outcome.describe()});
  }
  if (!recording.problems.empty()) recording.goldens.clear();
  return recording;
}

}  // namespace gitapi::record
