// SARIF 2.1.0, within what GitHub's code scanning takes.
#include <fmt/format.h>

#include <array>
#include <map>

#include "gitapi/model/text.h"
#include "report/ci/entries.h"
#include "report/json_value.h"
#include "report/markdown/escape.h"
#include "report/renderers.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kMostResults = 25'000;
constexpr std::size_t kLongestDescription = 990;

const char* level_of(Alarm alarm) {
  constexpr std::array kLevels = {"note", "warning", "error"};
  return kLevels[static_cast<std::size_t>(alarm)];
}

Json text_json(std::string_view text) { return {{"text", text}}; }

// In a message, {0} would be a placeholder and [text](address) a link.
Json message_json(std::string_view text) {
  return text_json(replaced(replaced(replaced(text, "{", "{{"), "}", "}}"), "](", "\\]("));
}

Json locations_json(const std::string& file, int line) {
  const Json region = {{"startLine", line}, {"startColumn", 1}, {"endLine", line}, {"endColumn", 2}};
  const Json place = {{"artifactLocation", {{"uri", url_path(file)}}}, {"region", region}};
  return Json::array({{{"physicalLocation", place}}});
}

Json descriptor_json(const RuleInfo* rule) {
  const Alarm alarm = rule->severity == Severity::kBreaking ? Alarm::kError
                      : rule->severity == Severity::kRisky  ? Alarm::kWarning
                                                            : Alarm::kNote;
  return {{"id", rule->kind},
          {"shortDescription", text_json(replaced(replaced(rule->kind, ".", " "), "_", " "))},
          {"fullDescription", message_json(clipped(rule->explanation, kLongestDescription))},
          {"help", message_json(
                       fmt::format("{} `gitapi explain {}` has an example.", rule->explanation, rule->kind))},
          {"defaultConfiguration", {{"level", level_of(alarm)}}}};
}

Json result_json(const CiEntry& entry, std::size_t rule_index) {
  const Finding& finding = *entry.finding;
  // Code scanning reads no suppression, so the title that it makes of the first sentence has to tell.
  const std::string_view opening = finding.accepted     ? "(Accepted) "
                                   : finding.unreleased ? "(Unreleased) "
                                                        : "";
  Json result = {
      {"ruleId", finding.kind()},
      {"ruleIndex", rule_index},
      {"level", level_of(entry.alarm)},
      {"message", message_json(std::string(opening) + join(entry.lines, " "))},
      {"locations", locations_json(entry.file, entry.line)},
      // Of all fingerprints, code scanning reads only this one.
      {"partialFingerprints", {{"primaryLocationLineHash", entry.identity}}},
      {"properties", {{"severity", name_of(finding.severity)}, {"stability", name_of(finding.stability)}}}};
  if (finding.accepted) {
    result["suppressions"] = Json::array({{{"kind", "external"}, {"justification", *finding.accepted}}});
  }
  return result;
}

Json invocation_json(const Review& review, std::size_t left_out) {
  Json notes = Json::array();
  const auto note = [&](Alarm alarm, std::string_view text) -> Json& {
    return notes.emplace_back(Json{{"level", level_of(alarm)}, {"message", message_json(text)}});
  };
  bool successful = review.has_api;
  if (!review.has_api) note(Alarm::kError, kNoApiFiles);
  for (const CiNotice& notice : ci_notices(review)) {
    note(notice.alarm, notice.sentence)["locations"] = locations_json(notice.file, notice.line);
    successful = successful && notice.alarm != Alarm::kError;
  }
  if (left_out > 0) note(Alarm::kWarning, fmt::format("The {} least severe results are left out.", left_out));
  return {{"executionSuccessful", successful}, {"toolExecutionNotifications", std::move(notes)}};
}

}  // namespace

std::string render_sarif(const Review& review, const Options& /*options*/) {
  Json rules = Json::array();
  Json results = Json::array();
  std::map<std::string_view, std::size_t> rule_indexes;
  const std::vector<CiEntry> entries = ci_entries(review);
  for (const CiEntry& entry : entries) {
    if (results.size() == kMostResults) break;
    const auto [rule, is_new] = rule_indexes.emplace(entry.finding->kind(), rules.size());
    if (is_new) rules.push_back(descriptor_json(entry.finding->rule));
    results.push_back(result_json(entry, rule->second));
  }
  const std::size_t left_out = entries.size() - results.size();
  // It has no automationDetails, since the upload's own category counts only without them.
  Json run = {{"tool", {{"driver", {{"name", "gitapi"}, {"rules", std::move(rules)}}}}},
              {"invocations", Json::array({invocation_json(review, left_out)})},
              {"results", std::move(results)}};
  return json_line({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({std::move(run)})}});
}

}  // namespace gitapi::report
