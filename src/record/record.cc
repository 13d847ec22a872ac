#include "gitapi/record/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gitapi/formats/golden/recording.h"
#include "gitapi/formats/source/packages.h"
#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"
#include "record/join/goldens.h"
#include "record/join/package_files.h"
#include "recorder_source.h"

namespace gitapi::record {
namespace {

std::vector<interpreter::Module> recorder_modules() {
  using namespace embedded;
  return {{"channel", kChannel},       {"classes", kClasses},   {"defaults", kDefaults},
          {"exports", kExports},       {"golden", kGolden},     {"importer", kImporter},
          {"objects", kObjects},       {"recorder", kRecorder}, {"shims", kShims},
          {"signatures", kSignatures}, {"values", kValues},     {"main", kMain}};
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
  add("setup", {request.setup});
  return fields;
}

// A class's record comes before the message that names its indirect bases.
void take_message(std::string_view tag, const std::string& name, const std::string& text, Live& live) {
  if (tag == "record") {
    std::optional<python::Namespace> space = formats::golden::read_recording(text);
    if (!space) throw Error(fmt::format("cannot record {}: it is past gitapi's limits", name));
    (space->lineage.empty() ? live.modules : live.classes)[name] = std::move(*space);
  }
  if (tag == "indirect" && !text.empty()) {
    const std::vector<std::string_view> bases = split(text, ' ');
    live.classes[name].more = python::Boxed(python::Traits{.indirect_bases = {bases.begin(), bases.end()}});
  }
  if (tag == "hooked") live.hooked.insert(name);
  if (tag == "place") live.places.emplace_back(name, text);
}

// A file that the interpreter could import, and that gitapi cannot parse, is recorded as a compiled one is.
Files goldens_of(const Live& live, const Request& request) {
  const PythonScope scope{.include = request.include, .exclude = request.exclude};
  return joined_goldens(live,
                        *formats::source::read_packages(files_behind(live), request.packages, scope).api);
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
  Live live;
  std::string working_on;
  bool done = false;
  // Each message is three fields. A crash may have cut the last one short.
  const std::vector<std::string_view> fields = split(outcome.answer, '\0');
  for (std::size_t at = 0; at + 3 < fields.size(); at += 3) {
    const std::string_view tag = fields[at];
    const std::string name(fields[at + 1]);
    const std::string text(fields[at + 2]);
    take_message(tag, name, text, live);
    if (tag == "setup") recording.problems.push_back({kSetup, name, text});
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
  if (recording.problems.empty()) recording.goldens = goldens_of(live, request);
  return recording;
}

}  // namespace gitapi::record
