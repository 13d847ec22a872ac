#include <fmt/format.h>

#include "gitapi/model/text.h"
#include "report/advice.h"
#include "report/signature.h"
#include "report/text/page.h"
#include "report/uses/places.h"

namespace gitapi::report {
namespace {

std::string labelled(const TextPage& page, std::string_view label, std::string_view text) {
  return fmt::format("{} {}", page.ink(label, Ink::kDim), page.ink(text));
}

void write_signature(TextPage& page, std::string_view label, const std::vector<SignaturePart>& parts,
                     Ink ink) {
  const auto write = [&](const SignaturePart& part) {
    return page.ink(part.text, part.changed ? ink : Ink::kPlain);
  };
  page.detail(page.ink(label, Ink::kDim) + ' ' + signature_text(parts, write));
}

bool shares_signatures(const Finding& finding, const Finding* other) {
  return other != nullptr && other->symbol == finding.symbol &&
         other->signature_before == finding.signature_before &&
         other->signature_after == finding.signature_after;
}

void write_occurrences(TextPage& page, const Finding& finding) {
  for (const Occurrence& place : finding.occurrences) {
    const std::string name = place.from.empty() ? place.symbol : place.from + " -> " + place.symbol;
    const std::string where = fmt::format("[{}] {}:{}{}", place.surface, place.file, place.line,
                                          place.side == Side::kBefore ? " (before)" : "");
    page.detail(fmt::format("{}  {}", page.ink(name), page.ink(where, Ink::kDim)));
  }
}

}  // namespace

std::string tags_of(const TextPage& page, const Finding& finding) {
  std::string tags;
  const std::string surfaces = surfaces_text(finding, page.verbose());
  if (!surfaces.empty() && (!is_about_definition(finding) || differs_by_language(finding)))
    tags += "  " + page.ink("[" + surfaces + "]", Ink::kDim);
  if (finding.stability != Stability::kStable)
    tags += "  " + page.ink(name_of(finding.stability), Ink::kCyan);
  if (finding.merge_only) tags += "  " + page.ink(merge_note(finding), Ink::kYellow);
  return tags;
}

void write_headline(TextPage& page, const Finding& finding, bool follows, std::string_view ending) {
  std::string text = page.verbose() ? finding.headline : short_headline(finding);
  if (!finding.evidence.empty() && !finding.from.empty()) {
    text += fmt::format(" ({})", page.verbose() ? join(finding.evidence, "; ") : finding.evidence.front());
  }
  if (!finding.alias_of.empty()) text += ", an alias of " + finding.alias_of;
  page.row(finding.severity, page.ink(text) + tags_of(page, finding) + std::string(ending), follows);
}

void write_details(TextPage& page, const Finding& finding, const Finding* previous) {
  const bool worth_showing = page.verbose() || finding.severity == Severity::kBreaking;
  if (worth_showing && changes_signature(finding) && !shares_signatures(finding, previous)) {
    const SignatureChange change = compare_signatures(finding, page.verbose());
    write_signature(page, "was", change.before, Ink::kBoldRed);
    write_signature(page, "now", change.after, Ink::kBoldGreen);
  }
  if (finding.witness) page.detail(labelled(page, "breaks", finding.witness_text()));
  if (finding.affects.any()) page.detail(labelled(page, "affects", affects_text(finding)));
  if (!page.verbose() && !doubt_of(finding).empty()) page.detail(page.ink(doubt_of(finding), Ink::kDim));
  if (const std::string said = deprecation_text(finding); !said.empty())
    page.detail(labelled(page, "was deprecated:", said));
  if (!finding.replacement.empty() && !names_its_replacement(finding))
    page.detail(labelled(page, "try", join(finding.replacement, " or ")));
  if (finding.accepted) page.detail(labelled(page, "accepted:", *finding.accepted));
  if (page.verbose()) {
    for (const Prose& prose : finding.prose) write_prose(page, prose);
    const std::string_view impact = finding.impact.empty() ? finding.rule->impact : finding.impact;
    if (!impact.empty()) page.detail(page.ink(impact));
    page.detail(page.ink(fmt::format("{}, fingerprint {}", finding.kind(), finding.fingerprint), Ink::kDim));
    write_occurrences(page, finding);
  } else if (const std::string others = other_places(finding); !others.empty()) {
    page.detail(page.ink(others, Ink::kDim));
  }
  write_uses(page, finding);
}

}  // namespace gitapi::report
