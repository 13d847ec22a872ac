#include "report/markdown/finding.h"

#include <fmt/format.h>

#include "gitapi/model/text.h"
#include "gitapi/report/links.h"
#include "report/advice.h"
#include "report/alerts.h"
#include "report/groups.h"
#include "report/markdown/escape.h"
#include "report/members.h"
#include "report/signature.h"
#include "report/uses/places.h"
#include "report/wording.h"

namespace gitapi::report {
namespace {

constexpr std::size_t kLongestText = 400;
constexpr std::size_t kNamesShown = 3;

std::string code(std::string_view text) { return markdown_code(clipped(text, kLongestText)); }
std::string prose(std::string_view text) { return markdown_text(clipped(text, kLongestText)); }

std::string code_list(std::vector<std::string> names) {
  for (std::string& name : names) name = code(name);
  return list_of(std::move(names), kNamesShown);
}

std::string link_to(const std::string& file, int line, Side side, const Options& options) {
  const std::string& prefix = side == Side::kBefore ? options.files_url_before : options.files_url_after;
  if (prefix.empty()) return code(fmt::format("{}:{}", file, line));
  return fmt::format("[{}]({})", code(fmt::format("{}:{}", last_part(file, '/'), line)),
                     line_url(options, prefix, file, line));
}

std::vector<std::string> details_of(const Finding& finding) {
  std::vector<std::string> details;
  const std::string_view impact = finding.impact.empty() ? finding.rule->impact : finding.impact;
  if (!impact.empty()) details.push_back("Impact: " + markdown_text(impact));
  if (finding.affects.any()) details.push_back("Affects " + prose(affects_text(finding)));
  if (changes_signature(finding)) {
    const SignatureChange change = compare_signatures(finding, false);
    details.push_back(fmt::format("Was {}, now {}", code(signature_text(change.before)),
                                  code(signature_text(change.after))));
  }
  if (finding.witness) details.push_back("This call breaks: " + code(finding.witness_text()));
  if (!finding.from.empty() && !finding.evidence.empty())
    details.push_back("Evidence: " + prose(join(finding.evidence, "; ")));
  if (const std::string said = deprecation_text(finding); !said.empty())
    details.push_back("It was deprecated: " + prose(said));
  if (!finding.replacement.empty() && !names_its_replacement(finding))
    details.push_back("Try " + code_list(finding.replacement));
  if (std::vector<std::string> others = other_names(finding); !others.empty()) {
    details.push_back("Also in " + code_list(std::move(others)));
  }
  return details;
}

}  // namespace

std::string markdown_headline(const Finding& finding) { return marked_headline(finding, code, prose); }

std::string markdown_item(const Finding& finding, const Findings& members, const Options& options,
                          bool in_full) {
  const Occurrence& place = finding.occurrences.front();
  std::string headline = markdown_headline(finding);
  if (!finding.alias_of.empty()) headline += ", an alias of " + code(finding.alias_of);
  std::vector<std::string> parts = {in_full ? fmt::format("**{}** {}", name_of(finding.severity), headline)
                                            : headline};
  if (const std::string surfaces = surfaces_text(finding); !surfaces.empty() && !is_about_definition(finding))
    parts.push_back(prose(surfaces));
  if (finding.stability != Stability::kStable)
    parts.push_back(fmt::format("*{}*", name_of(finding.stability)));
  if (finding.merge_only) parts.push_back(fmt::format("*{}*", prose(merge_note(finding))));
  if (const std::size_t others = other_names(finding).size(); others > 0 && !in_full) {
    parts.push_back(fmt::format("and {} more", others));
  }
  parts.push_back(link_to(place.file, place.line, place.side, options));

  std::vector<std::string> details = in_full ? details_of(finding) : std::vector<std::string>();
  if (!finding.uses.empty()) details.push_back("Used at " + code_list(places_of(finding)));
  const bool verbose = options.view == View::kVerbose;
  if (const Findings rest = untold(finding, members); !rest.empty() && !verbose) {
    details.push_back(fmt::format("With {}: {}", members_count(finding, rest),
                                  members_list(finding, rest, kNamesShown, code)));
  }
  if (std::vector<std::string> successors = successors_of(members, code); !successors.empty() && !verbose)
    details.push_back("Try " + list_of(std::move(successors), kNamesShown));
  for (const Prose& text : finding.prose) {
    if (verbose)
      details.push_back(
          fmt::format("{}: was {}, now {}", prose(text.part), code(text.before), code(text.after)));
  }
  if (finding.accepted) {
    details.push_back("Accepted: " + prose(*finding.accepted));
  } else if (in_full) {
    details.push_back("Fingerprint " + code(finding.fingerprint));
  }
  std::string item = "- " + join(parts, " · ") + "\n";
  for (const std::string& detail : details) item += "  - " + detail + "\n";
  if (!verbose) return item;
  for (const Finding* member : members) {
    const std::string inner = markdown_item(*member, {}, options, false);
    item += "  " + replaced(inner, "\n  - ", "\n    - ");
  }
  return item;
}

std::string markdown_item(const Diagnostic& diagnostic, const Options& options) {
  return fmt::format("- {} · {}\n", link_to(diagnostic.file, diagnostic.line, diagnostic.side, options),
                     prose(sentence_of(diagnostic)));
}

}  // namespace gitapi::report
