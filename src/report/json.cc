#include "gitapi/model/text.h"
#include "gitapi/report/explain.h"
#include "report/json_value.h"
#include "report/renderers.h"

namespace gitapi::report {
namespace {

constexpr int kSchemaVersion = 1;

Json id_json(const std::optional<ObjectId>& id) { return id ? Json(id->hex()) : Json(); }

Json occurrence_json(const Occurrence& place) {
  JsonObject object(8);
  object.add("symbol", place.symbol);
  object.add_unless_empty("from", place.from);
  object.add_unless_empty("shown", place.shown);
  object.add("surface", place.surface);
  object.add("stability", name_of(place.stability));
  object.add("side", name_of(place.side));
  object.add("file", place.file);
  object.add("line", place.line);
  if (!place.source_file.empty()) {
    JsonObject source(2);
    source.add("file", place.source_file);
    source.add("line", place.source_line);
    object.add("source", source.take());
  }
  if (place.merge_only) object.add("merge_only", true);
  return object.take();
}

Json uses_json(const std::vector<Use>& uses, const char* advice_key) {
  Json array = Json::array();
  for (const Use& use : uses) {
    JsonObject object(6);
    object.add("file", use.file);
    object.add("line", use.line);
    if (use.cell > 0) object.add("cell", use.cell);
    object.add_unless_empty("source", use.source);
    object.add_unless_empty(advice_key, use.advice);
    if (use.fixed) object.add("fixed", true);
    array.push_back(object.take());
  }
  return array;
}

Json finding_json(const Finding& finding) {
  JsonObject object(22);
  object.add("fingerprint", finding.fingerprint);
  object.add("kind", finding.kind());
  object.add("severity", name_of(finding.severity));
  object.add("stability", name_of(finding.stability));
  object.add("symbol", finding.symbol);
  object.add_unless_empty("from", finding.from);
  object.add_unless_empty("param", finding.param);
  object.add_if_present("before", finding.before.get());
  object.add_if_present("after", finding.after.get());
  object.add("headline", finding.headline);
  object.add("message", finding.message);
  object.add_unless_empty("signature_before", finding.signature_before.text());
  object.add_unless_empty("signature_after", finding.signature_after.text());
  object.add_unless_empty("witness", finding.witness_text());
  object.add_unless_empty("alias_of", finding.alias_of);
  object.add_unless_empty("replacement", finding.replacement);
  object.add_unless_empty("evidence", finding.evidence);
  object.add_unless_empty("op", finding.story);
  object.add_if_present("accepted", finding.accepted.get());
  if (finding.accepted_by_change) object.add("accepted_by_change", true);
  if (finding.merge_only) object.add("merge_only", true);
  object.add_unless_empty("affects", finding.affects.names());
  object.add_unless_empty("targets", finding.targets);
  object.add_unless_empty("deprecation", finding.deprecation);
  object.add_unless_empty("part_of", finding.part_of);
  if (finding.unreleased) object.add("unreleased", true);
  if (!finding.uses.empty()) object.add("uses", uses_json(finding.uses, "advice"));
  object.add("surfaces", finding.surfaces);
  object.add("occurrences", json_array(finding.occurrences, occurrence_json));
  return object.take();
}

Json file_json(const ChangedFile& file) {
  JsonObject object(4);
  object.add("path", file.path);
  object.add_unless_empty("from", file.from);
  object.add("status", name_of(file.status));
  object.add("cosmetic", file.cosmetic);
  return object.take();
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  JsonObject object(5);
  object.add("level", name_of(diagnostic.level));
  object.add("file", diagnostic.file);
  object.add("line", diagnostic.line);
  object.add("side", name_of(diagnostic.side));
  object.add("message", diagnostic.message);
  return object.take();
}

Json summary_json(const Review& review) {
  const Summary summary = summarize(review);
  JsonObject object(6);
  object.add("breaking", summary.breaking);
  object.add("risky", summary.risky);
  object.add("compatible", summary.compatible);
  object.add("docs", summary.docs);
  object.add("bump", name_of(summary.bump));
  object.add("complete", summary.complete);
  if (!review.unjudged.empty()) object.add("unjudged", review.unjudged.size());
  return object.take();
}

Json verdict_json(const Verdict& verdict, const std::vector<Finding>& findings) {
  Json accepted = Json::array();
  for (const Finding& finding : findings) {
    if (finding.accepted)
      accepted.push_back({{"fingerprint", finding.fingerprint}, {"reason", *finding.accepted}});
  }
  JsonObject object(4);
  object.add("passed", verdict.outcome == Outcome::kPassed);
  object.add("outcome", name_of(verdict.outcome));
  object.add("failing", verdict.failing);
  if (verdict.gate.baseline == Baseline::kRelease || !verdict.version.empty())
    object.add_unless_empty("baseline", verdict.release);
  object.add_unless_empty("version", verdict.version);
  object.add_unless_empty("least_version", verdict.least_version);
  object.add_unless_empty("notes", verdict.notes);
  object.add("accepted", std::move(accepted));
  return object.take();
}

Json rule_json(const RuleInfo* rule) {
  JsonObject object(5);
  object.add("kind", rule->kind);
  object.add("severity", name_of(rule->severity));
  object.add("explanation", rule->explanation);
  object.add("example_before", rule->example_before);
  object.add("example_after", rule->example_after);
  return object.take();
}

Json review_json(const Review& review, Json findings) {
  JsonObject object(10);
  object.add("schema_version", kSchemaVersion);
  object.add("base", id_json(review.base));
  object.add("head", id_json(review.head));
  if (review.commit) object.add("commit", json_of(*review.commit));
  object.add_unless_empty("first_release", review.first_release);
  object.add("summary", summary_json(review));
  if (review.verdict) object.add("verdict", verdict_json(*review.verdict, review.findings));
  object.add("findings", std::move(findings));
  object.add("files", json_array(review.files, file_json));
  object.add("diagnostics", json_array(review.diagnostics, diagnostic_json));
  if (!review.unjudged.empty()) object.add("unjudged", uses_json(review.unjudged, "reason"));
  return object.take();
}

}  // namespace

Json json_of(const CommitInfo& commit) {
  JsonObject author(3);
  author.add("name", commit.author.name);
  author.add("email", commit.author.email);
  author.add("date", iso_date(commit.author));
  JsonObject object(5);
  object.add("id", commit.id.hex());
  object.add("parents", json_array(commit.parents, id_json));
  object.add("subject", commit.subject);
  object.add("author", author.take());
  object.add_if_present("pull_request", commit.pull_request);
  return object.take();
}

Json json_of(const Review& review) { return review_json(review, json_array(review.findings, finding_json)); }

std::string json_line(const Json& value) {
  std::string line = value.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + '\n';
  // The same JSON, but no workflow command in a job's output.
  if (line.find("##[") != std::string::npos) return replaced(line, "##[", "##\\u005b");
  return line;
}

std::string render_json(const Review& review, const Options& /*options*/) {
  // One finding at a time stays in the processor's cache, where a release's thousands do not.
  constexpr std::string_view kOpening = R"("findings":[)";
  const std::string frame = json_line(review_json(review, Json::array()));
  const std::size_t inside = frame.find(kOpening) + kOpening.size();
  std::string line = frame.substr(0, inside);
  for (const Finding& finding : review.findings) {
    line += json_line(finding_json(finding));
    line.back() = ',';
  }
  if (!review.findings.empty()) line.pop_back();
  return line.append(frame, inside);
}

std::string explain_json(const Rules& rules) { return json_line(json_array(rules, rule_json)); }

}  // namespace gitapi::report
